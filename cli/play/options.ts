import { InvalidArgumentError } from 'commander';
import { parseEther } from 'viem/utils';
import { FAULT_KINDS, type FaultKind } from '../../channel/local.ts';
import type { Game, Seat } from '../../src/index.ts';
import { UsageError } from '../terminal/errors.ts';

export interface Fault {
  readonly seat: Seat;
  readonly kind: FaultKind;
  readonly turn: number;
}

export function parseFault(text: string): Fault {
  const [, seat, name, turn] = /^(\d):([a-z-]+)@(\d{1,9})$/.exec(text.trim().toLowerCase()) ?? [];
  const kind = FAULT_KINDS.find((known) => known === name);
  if (!kind)
    throw new InvalidArgumentError(
      `Write SEAT:KIND@TURN, such as 1:vanish@10; KIND is ${FAULT_KINDS.join(', ')}.`,
    );
  return { seat: Number(seat), kind, turn: Number(turn) };
}

export function parseOption(text: string): [string, string] {
  const [, name, value] = /^\s*([^=\s]+)\s*=(.+)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write NAME=VALUE, such as map=world.');
  return [name, value];
}

export function parseStake(text: string): bigint {
  if (!/^(\d{1,9}|\d{0,9}\.\d{1,18})$/.test(text))
    throw new InvalidArgumentError('Give ether as a decimal number, such as 0.5.');
  return parseEther(text);
}

export function checkFaults(faults: readonly Fault[], game: Game, seats: number): void {
  const stray = faults.find(({ seat }) => seat >= seats);
  if (stray) throw new UsageError(`There is no seat ${stray.seat}; the seats are 0 to ${seats - 1}.`);
  if (new Set(faults.map(({ seat }) => seat)).size < faults.length)
    throw new UsageError('A seat has two faults; give it one.');
  if (faults.filter(({ kind }) => kind !== 'withhold').length === seats) {
    throw new UsageError('Every seat falls silent, so nobody would finish the game; leave one honest.');
  }
  if (faults.some(({ kind }) => kind === 'forge-proof') && Object.keys(game.circuits).length === 0) {
    throw new UsageError(`${game.name} has no proofs to forge; choose another fault.`);
  }
}
