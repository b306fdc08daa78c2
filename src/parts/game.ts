import { type Position, positionSchema, type StepInput, stepInputSchema } from '../engine/position.ts';
import { array, type Schema } from '../schema/shapes.ts';
import { MAX_SEATS, NOBODY, type Seat, type SeatSet } from '../subset/seats.ts';
import { type Claim, noProof, type Verdict } from '../subset/verdict.ts';
import type { Random } from './bot.ts';
import type { OptionSpecs, Options, OptionsOf } from './options.ts';

/** The functions that every game has. `step` gets its own copy of the state, to change and return. */
interface CoreRules<State, Input> {
  readonly state: Schema<State>;
  readonly input: Schema<Input>;
  /** The seats that owe an input. None, with no chance due: the game is over. */
  awaited(state: State): SeatSet;
  /** Called only for an awaited seat. */
  check(state: State, seat: Seat, input: Input): Verdict;
  /** `inputs` is by seat, and blank for a seat that is not awaited. */
  step(state: State, inputs: Input[]): State;
  /** Each seat's share of the pot, as a weight, once the game is over. */
  outcome(state: State): number[];
}

/** The functions that a game may leave out. `forfeit` and `roll` get their own copy of the state. */
interface ExtraRules<State, Input> {
  /** Puts these seats out, or ends the game. Without it, a forfeit ends the game and the others split the pot. */
  forfeit(state: State, seats: SeatSet): State;
  /** The seats that are out for good, with nothing, while others play on. */
  out(state: State): SeatSet;
  /** Whether the next step is a roll. */
  isChance(state: State): boolean;
  roll(state: State, roll: bigint): State;
  /** Whether the awaited seats commit to their inputs before any is shown. */
  isSealed(state: State): boolean;
  /** The proof that must come with an accepted input. */
  proof(state: State, seat: Seat, input: Input): Claim;
}

/** Each circuit's public inputs, by name, in the order that `proof` lists them. */
export type Circuits = Readonly<Record<string, readonly string[]>>;

export interface GameDefinition<State, Input, Specs extends OptionSpecs>
  extends CoreRules<State, Input>,
    Partial<ExtraRules<State, Input>> {
  /** Lower case, as in `--game`. */
  readonly name: string;
  /** A number of seats, or the least and the most. */
  readonly seats: number | readonly [number, number];
  readonly options?: Specs;
  readonly circuits?: Circuits;
  /** Runs off chain only, so it may use all of TypeScript. */
  setup(options: OptionsOf<Specs>, seats: number): State;
  /** A random input that is likely to be legal, where there are too many to list. Off chain only. */
  sample?(state: State, seat: Seat, random: Random): Input;
}

/** What the engine's steps see of a game. To the compiler, every member is a constant. */
export interface Rules<State, Input> extends CoreRules<State, Input>, ExtraRules<State, Input> {
  readonly maxSeats: number;
  /** One input for each of `maxSeats`. */
  readonly inputs: Schema<Input[]>;
  readonly hasChance: boolean;
  readonly hasSeals: boolean;
  readonly hasForfeit: boolean;
}

export interface Game<State = unknown, Input = unknown> extends Rules<State, Input> {
  readonly name: string;
  readonly minSeats: number;
  readonly options: OptionSpecs;
  readonly circuits: Circuits;
  readonly position: Schema<Position<State>>;
  readonly stepInput: Schema<StepInput<Input>>;
  setup(options: Options, seats: number): State;
  sample?(state: State, seat: Seat, random: Random): Input;
}

export function defineGame<State, Input, const Specs extends OptionSpecs = Record<never, never>>(
  definition: GameDefinition<State, Input, Specs>,
): Game<State, Input> {
  const { name, seats, options = {}, circuits = {}, setup, sample, ...given } = definition;
  const [minSeats, maxSeats] = typeof seats === 'number' ? [seats, seats] : seats;
  if (!/^[a-z][a-z0-9-]{0,31}$/.test(name)) {
    throw new RangeError(
      `The game's name is "${name}"; use up to 32 lower-case letters, digits and hyphens.`,
    );
  }
  if (!(minSeats >= 2 && minSeats <= maxSeats && maxSeats <= MAX_SEATS)) {
    throw new RangeError(`${name} asks for ${seats} seats; a game has 2 to ${MAX_SEATS}.`);
  }
  if ((given.isChance === undefined) !== (given.roll === undefined)) {
    throw new RangeError(`${name} has only one of isChance and roll; give both or neither.`);
  }
  const rules: Rules<State, Input> = {
    forfeit: (state) => state,
    out: () => NOBODY,
    isChance: () => false,
    roll: (state) => state,
    isSealed: () => false,
    proof: noProof,
    ...given,
    maxSeats,
    inputs: array(given.input, maxSeats),
    hasChance: given.isChance !== undefined,
    hasSeals: given.isSealed !== undefined,
    hasForfeit: given.forfeit !== undefined,
  };
  return {
    ...rules,
    name,
    minSeats,
    options,
    circuits,
    sample,
    position: positionSchema(rules),
    stepInput: stepInputSchema(rules),
    setup: (chosen, count) => setup(chosen as OptionsOf<Specs>, count),
  };
}
