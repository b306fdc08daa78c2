import { type OptionSpecs, type Options, resolveOptions } from '../parts/options.ts';
import { array, bits, int, oneOf, type Schema, struct, uint } from '../schema/shapes.ts';
import { blank, copy } from '../schema/values.ts';
import { readBits } from '../schema/words.ts';
import { everyone, MAX_SEATS, type SeatSet } from '../subset/seats.ts';
import type { Hiding, Rules } from './rules.ts';

/** A game's state with what the engine adds to it. Its encoding is what the seats sign. */
export interface Position<State = unknown> {
  seats: number;
  /** `commit`: first chance commitments are due. `repeat`: a forfeit interrupted a roll. */
  phase: 'play' | 'commit' | 'repeat' | 'reveal';
  /** Who ended a game that has no `forfeit` of its own. */
  forfeited: SeatSet;
  /** Each seat's commitment to its secret for the next roll. Empty in a game without chance. */
  commitments: bigint[];
  /** Each seat's commitment to its sealed input. Empty in a game without sealed inputs. */
  seals: bigint[];
  state: State;
}

/** What a seat gives to one step. It has one size for a whole game, and unused fields are blank. */
export interface StepInput<Input = unknown> {
  kind: 'answer' | 'resign' | 'abstain';
  /** A chance secret, or the salt of a seal. */
  secret: bigint;
  /** The next chance commitment, or a seal. */
  commitment: bigint;
  input: Input;
}

export function positionSchema<State, Input>(rules: Rules<State, Input>): Schema<Position<State>> {
  return struct({
    seats: int(2, rules.maxSeats),
    phase: oneOf('play', 'commit', 'repeat', 'reveal'),
    forfeited: uint(everyone(MAX_SEATS)),
    commitments: array(bits(256), rules.hasChance ? rules.maxSeats : 0),
    seals: array(bits(256), rules.hasSeals ? rules.maxSeats : 0),
    ...rules.hiding?.positionFields,
    state: rules.state,
  }) as Schema<Position<State>>;
}

const INPUT_KINDS = ['answer', 'resign', 'abstain'] as const;
const INPUT_KIND = oneOf(...INPUT_KINDS);

/** Reads only the first field of a step input's encoding. */
export function kindOfInput(bytes: Uint8Array): StepInput['kind'] {
  return INPUT_KINDS[readBits(bytes, 0, INPUT_KIND.width)];
}

export function stepInputSchema<State, Input>(rules: Rules<State, Input>): Schema<StepInput<Input>> {
  const word = bits(rules.hasChance || rules.hasSeals ? 256 : 0);
  return struct({
    kind: INPUT_KIND,
    secret: word,
    commitment: word,
    ...rules.hiding?.inputFields,
    input: rules.input,
  }) as Schema<StepInput<Input>>;
}

/** The part of a game that its opening position is made from. */
export interface Setup<State> {
  readonly name: string;
  readonly minSeats: number;
  readonly maxSeats: number;
  readonly hasChance: boolean;
  readonly hiding?: Hiding;
  readonly options: OptionSpecs;
  readonly position: Schema<Position<State>>;
  setup(options: Options, seats: number): State;
}

/** The rules may leave one object in two places of a state. The chain decodes two, so they are two here as well. */
export function asDecoded<State>(game: Setup<State>, position: Position<State>): Position<State> {
  return copy(game.position, position);
}

export function openingPosition<State>(game: Setup<State>, options: Options, seats: number): Position<State> {
  if (!Number.isInteger(seats) || seats < game.minSeats || seats > game.maxSeats) {
    const allowed = game.minSeats === game.maxSeats ? game.minSeats : `${game.minSeats} to ${game.maxSeats}`;
    throw new RangeError(`${game.name} is for ${allowed} seats, not ${seats}.`);
  }
  return asDecoded(game, {
    ...blank(game.position),
    ...game.hiding?.opening(),
    seats,
    phase: game.hasChance ? 'commit' : 'play',
    state: game.setup(resolveOptions(game.options, options), seats),
  });
}
