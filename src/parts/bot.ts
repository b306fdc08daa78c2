import type { Random } from '../engine/random.ts';
import type { Knowledge } from './secrets.ts';

export type BotLevel = 1 | 2 | 3;

/** Picks a choice for an awaited seat, from what that seat may see. It reads no clock, so it is repeatable. */
export interface Bot<State = unknown, Opening = unknown, Choice = unknown> {
  choose(known: Knowledge<State, Opening>, level: BotLevel, random: Random): Choice;
}
