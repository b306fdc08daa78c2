import {
  awaitedSeats,
  checkInput,
  claimOf,
  decode,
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
import { type AbiReader, type AbiValue, nameWord } from './abi.ts';
import type { Probe } from './compare.ts';

// One probe for each function of IReferee.

export function inspectProbe(game: Game, position: Position): Probe {
  const expect = (): AbiValue[] => {
    const awaited = awaitedSeats(game, position);
    const shares = awaited === NOBODY ? sharesOf(game, position) : [];
    const packed = shares.reduceRight((rest, share) => (rest << 32n) | BigInt(share), 0n);
    return [awaited, outSeats(game, position), packed];
  };
  const read = (results: AbiReader): object => ({
    awaited: Number(results.word(0)),
    out: Number(results.word(1)),
    shares: Array.from({ length: position.seats }, (_, seat) =>
      Number(BigInt.asUintN(32, results.word(2) >> BigInt(32 * seat))),
    ),
  });
  return { name: 'inspect', args: [encode(game.position, position)], expect, read };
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
  const read = (results: AbiReader): object => ({
    reason: results.name(0),
    resigns: results.word(1) === 1n,
    circuit: Object.keys(game.circuits)[Number(results.word(2)) - 1] ?? '',
    signals: results.words(3),
  });
  return { name: 'check', args, expect, read };
}

const positionIn =
  (game: Game) =>
  (results: AbiReader): Position =>
    decode(game.position, results.bytes(0));

export function stepProbe(game: Game, position: Position, given: readonly (StepInput | undefined)[]): Probe {
  const inputs = given.map((input) => (input ? encode(game.stepInput, input) : new Uint8Array()));
  const expect = (): AbiValue[] => [encode(game.position, playStep(game, position, given).after)];
  return { name: 'step', args: [encode(game.position, position), inputs], expect, read: positionIn(game) };
}

export function forfeitProbe(game: Game, position: Position, seats: SeatSet): Probe {
  const expect = (): AbiValue[] => [encode(game.position, playStep(game, position, [], seats).after)];
  return { name: 'forfeit', args: [encode(game.position, position), seats], expect, read: positionIn(game) };
}
