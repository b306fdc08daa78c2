// What a game with private rules is made of, once `defineGame` has put it together.
import type { Schema, Shape } from '../schema/shapes.ts';
import type { Seat } from '../subset/seats.ts';
import type { Verdict } from '../subset/verdict.ts';

export interface Dice {
  readonly count: number;
  readonly sides: number;
}

/** What a private function returns when it accepts. Without `secret`, the secret and its commitment stay. */
export interface Result<Secret = object> {
  readonly secret?: Secret;
  readonly told?: object;
}

export type Fields = Record<string, unknown>;

export interface NamedRule {
  readonly name: string;
  /** Whether an input that `check` accepts falls under this rule. */
  when(state: unknown, seat: Seat, input: unknown, name: string): boolean;
  isAutomatic?(state: unknown, seat: Seat): boolean;
  /** The input before the rule and the player's choice fill it in. */
  readonly input: Shape;
}

/** A rule that becomes a circuit. To the compiler, every member is a constant. */
export interface ProvedRule extends NamedRule {
  readonly facts: Schema<unknown>;
  factsOf(state: unknown, seat: Seat): unknown;
  /** What only the seat knows of its choice: the player's `choice`, and the engine's `random`. */
  readonly unseen: Schema<{ choice: Fields; random: unknown }>;
  /** The fields of the input that the function gives. */
  readonly told: readonly { readonly name: string; readonly shape: Schema<unknown> }[];
  run(secret: object, facts: unknown, choice: Fields, random: unknown): Result | Verdict;
}

/** A rule that shows all of the secret or the dice, in the input's field of that name. */
export interface ShowingRule extends NamedRule {
  readonly shows: 'secret' | 'dice';
}

/** What the seats hide. In a game without dice, `count` is 0. */
export interface Hidden extends Dice {
  readonly secret: Schema<Fields>;
  /** A seat's own share of each die, from 0 to `sides - 1`. */
  readonly masks: Schema<number[]>;
  readonly proved: readonly ProvedRule[];
  readonly showing: readonly ShowingRule[];
}
