// This file is in the rules subset.
import { wordsOf } from '../schema/field-words.ts';
import type { Schema } from '../schema/shapes.ts';
import { draw } from '../subset/draw.ts';
import { keccak } from '../subset/hashes.ts';
import { poseidon3 } from '../subset/poseidon.ts';
import type { Seat } from '../subset/seats.ts';
import type { Hidden } from './rules.ts';

/** Hashes the words two at a time, from the salt on. The schema fixes how many there are. */
export function hashWords<Word>(
  words: Word[],
  salt: Word,
  zero: Word,
  hash: (first: Word, second: Word, third: Word) => Word,
): Word {
  let hashed = salt;
  for (let at = 0; at === 0 || at < words.length; at += 2)
    hashed = hash(words[at] ?? zero, words[at + 1] ?? zero, hashed);
  return hashed;
}

export function commitmentTo<T>(schema: Schema<T>, value: T, salt: bigint): bigint {
  return hashWords(wordsOf(schema, value), salt, 0n, poseidon3);
}

/** The roll's share of each of a seat's dice, which everyone knows. */
export function jointShares(hidden: Hidden, roll: bigint, seat: Seat): number[] {
  const own = keccak(roll, seat);
  return Array.from({ length: hidden.count }, (_, die) => draw(own, die, hidden.sides));
}

/** The seat committed to its masks before the roll, so it can't choose a die, and nobody else can tell one. */
export function diceOf(masks: number[], joint: number[], sides: number): number[] {
  return masks.map((mask, die) => ((mask + joint[die]) % sides) + 1);
}

export function masksOf(dice: number[], joint: number[], sides: number): number[] {
  return dice.map((face, die) => (face - 1 + sides - joint[die]) % sides);
}
