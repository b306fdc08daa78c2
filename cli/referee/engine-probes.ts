import {
  awaitedSeats,
  checkInput,
  claimOf,
  encode,
  type Game,
  isAccepted,
  NOBODY,
  outSeats,
  type Position,
  playStep,
  type Seat,
  type SeatSet,
  type StepInput,
  sharesOf,
} from '../../src/index.ts';
import { type AbiValue, nameWord } from './abi.ts';
import type { Probe } from './compare.ts';

// One probe for each function of IReferee.

export function inspectProbe(game: Game, position: Position): Probe {
  const expect = (): AbiValue[] => {
    const awaited = awaitedSeats(game, position);
    const shares = awaited === NOBODY ? sharesOf(game, position) : [];
    const packed = shares.reduceRight((rest, share) => (rest << 32n) | BigInt(share), 0n);
    return [awaited, outSeats(game, position), packed];
  };
  return { name: 'inspect', args: [encode(game.position, position)], expect };
}

export function checkProbe(
  game: Game,
  channel: bigint,
  position: Position,
  seat: Seat,
  given: StepInput,
  resigning: boolean,
): Probe {
  const expect = (): AbiValue[] => {
    const verdict = checkInput(game, channel, position, seat, given, resigning);
    if (!isAccepted(verdict)) return [nameWord(verdict), false, 0, []];
    const { circuit, signals } = claimOf(game, position, seat, given);
    return [0, given.kind === 'resign', Object.keys(game.circuits).indexOf(circuit) + 1, signals];
  };
  const args = [channel, encode(game.position, position), seat, encode(game.stepInput, given), resigning];
  return { name: 'check', args, expect };
}

export function stepProbe(game: Game, position: Position, given: readonly (StepInput | undefined)[]): Probe {
  const inputs = given.map((input) => (input ? encode(game.stepInput, input) : new Uint8Array()));
  const expect = (): AbiValue[] => [encode(game.position, playStep(game, position, given).after)];
  return { name: 'step', args: [encode(game.position, position), inputs], expect };
}

export function forfeitProbe(game: Game, position: Position, seats: SeatSet): Probe {
  const expect = (): AbiValue[] => [encode(game.position, playStep(game, position, [], seats).after)];
  return { name: 'forfeit', args: [encode(game.position, position), seats], expect };
}
