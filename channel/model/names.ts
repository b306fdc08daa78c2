import type { BotLevel } from '../../src/index.ts';
import { MAX_NAME_LENGTH } from './limits.ts';

/** Control characters, halves of surrogate pairs, and marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/** A name that prints on one line, and comes out of UTF-8 as it went in. */
export function cleanName(name: string): string {
  return name.replace(UNPRINTABLE, ' ').trim().slice(0, MAX_NAME_LENGTH).replace(UNPRINTABLE, '').trim();
}

const BOT_NAMES: Record<BotLevel, string> = { 1: 'Easy bot', 2: 'Medium bot', 3: 'Hard bot' };

/** Numbered where the table has that name already. */
export function botName(level: BotLevel, taken: readonly (string | undefined)[]): string {
  let name = BOT_NAMES[level];
  for (let number = 2; taken.includes(name); number++) name = `${BOT_NAMES[level]} ${number}`;
  return name;
}
