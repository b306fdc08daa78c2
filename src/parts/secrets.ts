import type { Position } from '../engine/position.ts';
import type { Entropy, Random } from '../engine/random.ts';
import type { CoreRules } from '../engine/rules.ts';
import type { Schema, Shape } from '../schema/shapes.ts';
import type { Seat } from '../subset/seats.ts';

/** A circuit's private inputs, by name. */
export type Witness = Readonly<Record<string, bigint | readonly bigint[]>>;

/** What one seat knows. `opening` is what its commitment in `state` hides. */
export interface Knowledge<State = unknown, Opening = unknown> {
  readonly state: State;
  readonly seat: Seat;
  readonly opening: Opening;
}

export interface Refusal {
  readonly refused: string;
}

/** What the engine adds where it makes a game's `Secrets` from its private rules. */
interface EngineSecrets<State, Input, Opening> {
  /** The part of an opening that means something to a player. */
  readonly visible?: Shape;
  /** The schema of a choice, if it has one. */
  readonly choice?: Shape;
  /** The most words that `conceal` passes on to `witness`. */
  readonly unseenWords?: number;
  /** The step input's `hidden`. */
  hiddenField?(known: Knowledge<State, Opening>, input: Input, next: Opening): bigint;
  /** Private dice. A seat draws a seed for each roll. */
  readonly dice?: {
    /** What the seat adds to the roll. */
    secretOf(seed: bigint): bigint;
    /** The opening to store for after the roll. */
    rolled(opening: Opening, seed: bigint): Opening;
    /** A stored opening with its dice. */
    read(opening: Opening, position: Position<State>, seat: Seat): Opening;
  };
}

/**
 * The code that handles a game's hidden state. It runs only at the seat that owns the secrets. A
 * *choice* is what a player picks; `conceal` turns it into the public input.
 */
export interface Secrets<State = unknown, Input = unknown, Opening = unknown, Choice = unknown>
  extends EngineSecrets<State, Input, Opening> {
  readonly opening: Schema<Opening>;
  /** The opening that every seat starts with. */
  readonly nothing: Opening;
  commit(opening: Opening): bigint;
  /** Where the state keeps a seat's commitment. */
  commitment(state: State, seat: Seat, position?: Position<State>): bigint;
  /** The public input, and the seat's opening once that input is played. */
  conceal(
    known: Knowledge<State, Opening>,
    choice: Choice,
    entropy: Entropy,
  ): NoInfer<{ input: Input; opening: Opening; unseen?: bigint[] }> | Refusal;
  /** The private inputs of the proof that `input` needs. */
  witness(known: Knowledge<State, Opening>, input: Input, next: Opening, unseen?: bigint[]): Witness;
  /** The choice to make without asking the player, where the step only asks for a fact. */
  automatic?(known: Knowledge<State, Opening>): Choice | undefined;
  /** Every legal choice, where they are few. They are proved ahead while the player thinks. */
  choices?(known: Knowledge<State, Opening>): Choice[];
  /** A random choice that is likely to be legal, where `choices` would be too many. */
  sample?(known: Knowledge<State, Opening>, random: Random): Choice;
}

export function defineSecrets<State, Input, Opening, Choice>(
  _game: CoreRules<State, Input>,
  secrets: Secrets<State, Input, Opening, Choice>,
): Secrets<State, Input, Opening, Choice> {
  return secrets;
}

/** By seat: what a position's commitments hide, where that is known. */
export type OpeningsIn<Opening = unknown> = (position: Position) => readonly (Opening | undefined)[];
