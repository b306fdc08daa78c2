// The compiler knows each function in this file by name, and writes its EVM equivalent.
import { keccak_256 } from '@noble/hashes/sha3.js';
import { encode } from '../schema/codec.ts';
import { scratchBytes } from '../schema/scratch-bytes.ts';
import type { Schema } from '../schema/shapes.ts';
import { readBigint, writeBigint } from '../schema/words.ts';

const WORD_LIMIT = 1n << 256n;

/** keccak-256 of the arguments as 32-byte words. */
export function keccak(...words: (bigint | number)[]): bigint {
  const bytes = scratchBytes(32 * words.length);
  for (let index = 0; index < words.length; index++) {
    const word = BigInt(words[index]);
    if (word < 0n || word >= WORD_LIMIT) throw new RangeError(`keccak takes 256-bit words, not ${word}.`);
    writeBigint(bytes, 32 * index, 32, word);
  }
  return readBigint(keccak_256(bytes), 0, 32);
}

/** keccak-256 of a value's packed encoding. */
export function digest<T>(schema: Schema<T>, value: T): bigint {
  return readBigint(keccak_256(encode(schema, value)), 0, 32);
}
