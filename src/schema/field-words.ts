import { encode } from './codec.ts';
import { byteLength, type Schema, type Shape } from './shapes.ts';
import { readBigint } from './words.ts';

/** The most whole bytes that always make a field element. */
export const WORD_BYTES = 31;
export const WORD_BITS = 8 * WORD_BYTES;

export function wordCount(shape: Shape): number {
  return Math.ceil(byteLength(shape) / WORD_BYTES);
}

/** A value's encoding, cut into field elements. The compiler knows this function by name. */
export function wordsOf<T>(schema: Schema<T>, value: T): bigint[] {
  const bytes = encode(schema, value);
  return Array.from({ length: wordCount(schema) }, (_, word) =>
    readBigint(bytes, word * WORD_BYTES, Math.min(WORD_BYTES, bytes.length - word * WORD_BYTES)),
  );
}
