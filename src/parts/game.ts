import { positionSchema, type Setup, type StepInput, stepInputSchema } from '../engine/position.ts';
import type { Random } from '../engine/random.ts';
import type { CoreRules, ExtraRules, Rules } from '../engine/rules.ts';
import type { PrivateRule } from '../private/declare.ts';
import { array, type Schema } from '../schema/shapes.ts';
import { MAX_SEATS, NOBODY, type Seat, type SeatSet } from '../subset/seats.ts';
import { noProof } from '../subset/verdict.ts';
import type { OptionSpecs, OptionsOf } from './options.ts';
import type { Secrets } from './secrets.ts';

/** Each circuit's public inputs, by name, in the order that `proof` lists them. */
export type Circuits = Readonly<Record<string, readonly string[]>>;

declare const impossible: unique symbol;
/** No value has this type. Where it is expected, TypeScript keeps `'over'` a name and doesn't widen it to a string. */
type KeepsNames = { readonly [impossible]: never; readonly [part: string | number]: 'name' | KeepsNames };
/** The schemas alone say what the types are. A function's result is only checked against them. */
type Result<T> = NoInfer<T> | KeepsNames;
type Transition = 'step' | 'roll' | 'forfeit';

type PrivateRules = Readonly<Record<string, PrivateRule>>;
type OpeningOf<Own extends PrivateRules> = Own[keyof Own] extends PrivateRule<infer Known> ? Known : never;
/** A private rule's name and choice, with any fields of the input that it doesn't tell. */
type RuleChoice<Own extends PrivateRules, Input> = {
  [Name in keyof Own]: { kind: Name } & (Own[Name] extends PrivateRule<unknown, infer Choice>
    ? Choice
    : never) &
    Partial<
      Omit<[Extract<Input, { kind: Name }>] extends [never] ? Input : Extract<Input, { kind: Name }>, 'kind'>
    >;
}[keyof Own];
type Defined<State, Input, Own extends PrivateRules> = [keyof Own] extends [never]
  ? Game<State, Input>
  : PrivateGame<State, Input, OpeningOf<Own>, Input | RuleChoice<Own, Input>>;

export interface GameDefinition<
  State,
  Input,
  Specs extends OptionSpecs,
  Own extends PrivateRules = PrivateRules,
> extends Omit<CoreRules<NoInfer<State>, NoInfer<Input>>, 'state' | 'input' | Transition>,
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
  /** The rules that read or change what a seat hides, by name. `hide` makes them. */
  readonly privately?: Own;
  /** Hand-written circuits, in place of `privately`. */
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
  /** Made from its private rules, if it has any. */
  readonly secrets?: Secrets;
  readonly stepInput: Schema<StepInput<Input>>;
  moves?(state: State, seat: Seat): Input[];
  evaluate?(state: State, seat: Seat): number;
  sample?(state: State, seat: Seat, random: Random): Input;
}

export interface PrivateGame<State, Input, Opening, Choice> extends Game<State, Input> {
  readonly secrets: Secrets<State, Input, Opening, Choice>;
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

export function defineGame<
  State,
  Input,
  const Specs extends OptionSpecs = Record<never, never>,
  Own extends PrivateRules = Record<never, never>,
>(definition: GameDefinition<State, Input, Specs, Own>): Defined<State, Input, Own> {
  const {
    name,
    seats,
    options = {},
    privately = {},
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
  const [privateRule] = Object.values(privately);
  if (privateRule && (given.proof || definition.circuits)) {
    throw new RangeError(`${name} has both private rules and circuits of its own; give it one or the other.`);
  }
  const open: Rules<State, Input> = {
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
  const parts = privateRule?.assemble(open, privately);
  const rules = { ...open, hiding: parts?.hiding };
  const game: Game<State, Input> = {
    ...rules,
    name,
    minSeats,
    options,
    circuits: parts?.circuits ?? circuits,
    secrets: parts?.secrets,
    sample,
    moves,
    evaluate,
    position: positionSchema(rules),
    stepInput: stepInputSchema(rules),
    setup: (chosen, count) => setup(chosen as OptionsOf<Specs>, count),
  };
  return game as Defined<State, Input, Own>;
}
