import type { Hidden } from '../private/rules.ts';
import type { Schema, Shape } from '../schema/shapes.ts';
import type { Seat, SeatSet } from '../subset/seats.ts';
import type { Claim, Verdict } from '../subset/verdict.ts';

/** The functions that every game has. `step` gets its own copy of the state, to change and return. */
export interface CoreRules<State, Input> {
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
export interface ExtraRules<State, Input> {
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

/** What private rules add to the engine's steps. `src/private/steps.ts` has the functions. */
export interface Hiding {
  readonly hidden: Hidden;
  readonly positionFields: Record<string, Shape>;
  readonly inputFields: Record<string, Shape>;
  /** The position's added fields at the start. */
  opening(): object;
  isBare(given: object): boolean;
  sealSalt(given: object): bigint;
  check(hidden: Hidden, position: object, seat: Seat, given: object): Verdict;
  claim(hidden: Hidden, position: object, seat: Seat, given: object): Claim;
  keep(hidden: Hidden, position: object, seat: Seat, given: object): void;
  roll(hidden: Hidden, position: object, inputs: object[], seats: SeatSet, joint: bigint): void;
}

/** What the engine's steps see of a game. To the compiler, every member is a constant. */
export interface Rules<State, Input> extends CoreRules<State, Input>, ExtraRules<State, Input> {
  readonly maxSeats: number;
  /** One input for each of `maxSeats`. */
  readonly inputs: Schema<Input[]>;
  readonly hasChance: boolean;
  readonly hasSeals: boolean;
  readonly hasForfeit: boolean;
  readonly hiding?: Hiding;
}
