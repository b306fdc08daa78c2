import { positionSchema, type Setup, type StepInput, stepInputSchema } from '../engine/position.ts';
import type { Random } from '../engine/random.ts';
import type { CoreRules, ExtraRules, Rules } from '../engine/rules.ts';
import { array, type Schema } from '../schema/shapes.ts';
import { MAX_SEATS, NOBODY, type Seat, type SeatSet } from '../subset/seats.ts';
import { noProof } from '../subset/verdict.ts';
import type { OptionSpecs, OptionsOf } from './options.ts';

/** Each circuit's public inputs, by name, in the order that `proof` lists them. */
export type Circuits = Readonly<Record<string, readonly string[]>>;

declare const impossible: unique symbol;
/** No value has this type. Where it is expected, TypeScript keeps `'over'` a name and doesn't widen it to a string. */
type KeepsNames = { readonly [impossible]: never; readonly [part: string | number]: 'name' | KeepsNames };
/** The schemas alone say what the types are. A function's result is only checked against them. */
type Result<T> = NoInfer<T> | KeepsNames;
type Transition = 'step' | 'roll' | 'forfeit';

export interface GameDefinition<State, Input, Specs extends OptionSpecs>
  extends Omit<CoreRules<NoInfer<State>, NoInfer<Input>>, 'state' | 'input' | Transition>,
    Partial<Omit<ExtraRules<NoInfer<State>, NoInfer<Input>>, Transition>> {
  readonly state: Schema<State>;
  readonly input: Schema<Input>;
  /** `inputs` is by seat, and blank for a seat that is not awaited. */
  step(state: NoInfer<State>, inputs: NoInfer<Input>[]): Result<State>;
  roll?(state: NoInfer<State>, roll: bigint): Result<State>;
  /** Puts these seats out, or ends the game. Without it, a forfeit ends the game and the others split the pot. */
  forfeit?(state: NoInfer<State>, seats: SeatSet): Result<State>;
  /** Lower case, as in `--game`. */
  readonly name: string;
  /** A number of seats, or the least and the most. */
  readonly seats: number | readonly [number, number];
  readonly options?: Specs;
  readonly circuits?: Circuits;
  /** Runs off chain only, so it may use all of TypeScript. */
  setup(options: OptionsOf<Specs>, seats: number): Result<State>;
  /** Every legal input of an awaited seat, for bots, the general view and `countersign test`. Off chain only. */
  moves?(state: NoInfer<State>, seat: Seat): Result<Input>[];
  /** How well an unfinished game stands for a seat, where 0 is even. The general bot looks ahead by it. Off chain only. */
  evaluate?(state: NoInfer<State>, seat: Seat): number;
  /** A random input that is likely to be legal, where there are too many to list. Off chain only. */
  sample?(state: NoInfer<State>, seat: Seat, random: Random): Result<Input>;
}

export interface Game<State = unknown, Input = unknown> extends Rules<State, Input>, Setup<State> {
  readonly circuits: Circuits;
  readonly stepInput: Schema<StepInput<Input>>;
  moves?(state: State, seat: Seat): Input[];
  evaluate?(state: State, seat: Seat): number;
  sample?(state: State, seat: Seat, random: Random): Input;
}

/** A definition without the results that no value has. */
type Definition<State, Input, Specs extends OptionSpecs> = Omit<
  GameDefinition<State, Input, Specs>,
  Transition | 'setup' | 'sample' | 'moves'
> &
  Pick<CoreRules<State, Input>, 'step'> &
  Partial<Pick<Game<State, Input>, Transition | 'sample' | 'moves'>> & {
    setup(options: OptionsOf<Specs>, seats: number): State;
  };

export function defineGame<State, Input, const Specs extends OptionSpecs = Record<never, never>>(
  definition: GameDefinition<State, Input, Specs>,
): Game<State, Input> {
  const {
    name,
    seats,
    options = {},
    circuits = {},
    setup,
    sample,
    moves,
    evaluate,
    ...given
  } = definition as Definition<State, Input, Specs>;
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
  if (given.input.kind === 'nullable') {
    throw new RangeError(
      `${name} has a nullable input, but null stands for no input; use tagged({ pass: {}, … }).`,
    );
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
    moves,
    evaluate,
    position: positionSchema(rules),
    stepInput: stepInputSchema(rules),
    setup: (chosen, count) => setup(chosen as OptionsOf<Specs>, count),
  };
}
