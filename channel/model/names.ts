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

/** Whether a name shows anything. Some letters, such as the Hangul filler, are as blank as a space. */
export function isVisibleName(name: string): boolean {
  return /[^\s\p{Default_Ignorable_Code_Point}\p{C}\p{M}\u2800]/u.test(name);
}

/** By seat, names that can be read and told apart. An open seat has none. */
export function shownNames(names: readonly (string | undefined)[]): string[] {
  const taken = new Set<string>();
  const looksOf = (name: string): string =>
    name
      .normalize('NFKC')
      .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '')
      .toLowerCase();
  return names.map((name, seat) => {
    if (name === undefined) return '';
    const plain = isVisibleName(name) ? name : `Player ${seat + 1}`;
    let shown = plain;
    for (let number = 2; taken.has(looksOf(shown)); number++) shown = `${plain} ${number}`;
    taken.add(looksOf(shown));
    return shown;
  });
}
