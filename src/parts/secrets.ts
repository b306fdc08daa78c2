import type { Entropy, Random } from '../engine/random.ts';
import type { Schema } from '../schema/shapes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Game } from './game.ts';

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

/**
 * The code that handles a game's hidden state. It runs only at the seat that owns the secrets. A
 * *choice* is what a player picks; `conceal` turns it into the public input.
 */
export interface Secrets<State = unknown, Input = unknown, Opening = unknown, Choice = unknown> {
  readonly opening: Schema<Opening>;
  /** The opening that every seat starts with. */
  readonly nothing: Opening;
  commit(opening: Opening): bigint;
  /** Where the state keeps a seat's commitment. */
  commitment(state: State, seat: Seat): bigint;
  /** The public input, and the seat's opening once that input is played. */
  conceal(
    known: Knowledge<State, Opening>,
    choice: Choice,
    entropy: Entropy,
  ): NoInfer<{ input: Input; opening: Opening }> | Refusal;
  /** The private inputs of the proof that `input` needs. */
  witness(known: Knowledge<State, Opening>, input: Input, next: Opening): Witness;
  /** The choice to make without asking the player, where the step only asks for a fact. */
  automatic?(known: Knowledge<State, Opening>): Choice | undefined;
  /** Every legal choice, where they are few. They are proved ahead while the player thinks. */
  choices?(known: Knowledge<State, Opening>): Choice[];
  /** A random choice that is likely to be legal, where `choices` would be too many. */
  sample?(known: Knowledge<State, Opening>, random: Random): Choice;
}

export function defineSecrets<State, Input, Opening, Choice>(
  _game: Game<State, Input>,
  secrets: Secrets<State, Input, Opening, Choice>,
): Secrets<State, Input, Opening, Choice> {
  return secrets;
}

/** All that is needed to hold a seat in a game. Without `secrets`, a choice is an input. */
export interface GameKit {
  readonly game: Game;
  readonly secrets?: Secrets;
}

/** By seat: what a state's commitments hide, where that is known. */
export type OpeningsIn<Opening = unknown> = (state: unknown) => readonly (Opening | undefined)[];
