import { MAX_NAME_LENGTH } from '../limits.ts';

/** Control characters, halves of surrogate pairs, and marks that reorder the text around them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/** A name that prints on one line, and comes out of UTF-8 as it went in. */
export function cleanName(name: string): string {
  return name.replace(UNPRINTABLE, ' ').trim().slice(0, MAX_NAME_LENGTH).replace(UNPRINTABLE, '').trim();
}
