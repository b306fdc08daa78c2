import type { Random } from '../engine/random.ts';
import type { Seat } from '../subset/seats.ts';
import type { Knowledge } from './secrets.ts';

export type BotLevel = 1 | 2 | 3;

/** How a state stands for the seat to move. A lead is 0 in an even game, and may be infinite in a decided one. */
export interface Appraisal<Input = unknown> {
  readonly best: Input;
  /** After `best`. */
  readonly lead: number;
  /** After the input that was played, looking as far ahead. */
  readonly leadAsPlayed: number;
  /** Whether the bot saw to the end of the game. */
  readonly isExact?: boolean;
}

/** Picks a choice for an awaited seat, from what that seat may see. It reads no clock, so it is repeatable. */
export interface Bot<State = unknown, Opening = unknown, Choice = unknown> {
  choose(known: Knowledge<State, Opening>, level: BotLevel, random: Random): Choice;
  /** Gives replays a review, in a game of two seats with no circuits. `seat` is awaited alone. */
  appraise?(state: State, seat: Seat, played: Choice): Appraisal<Choice>;
}
