import { keccak_256 } from '@noble/hashes/sha3.js';
import { randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { readBigint } from '../schema/words.ts';

/** Returns a number from 0 up to 1, like `Math.random`. */
export type Random = () => number;

/** Returns 256 fresh random bits. */
export type Entropy = () => bigint;

/** From the platform's secure generator: the only source fit for salts and secrets in a real game. */
export const secureEntropy: Entropy = (): bigint => readBigint(randomBytes(32), 0, 32);

/** Repeatable, and so known to anyone with the seed: for tests, benchmarks and replays only. */
export function seededEntropy(seed: number | string): Entropy {
  let drawn = 0;
  return (): bigint => readBigint(keccak_256(utf8ToBytes(`${seed}/${drawn++}`)), 0, 32);
}

/** A fast, repeatable generator (sfc32) for bots and tests. It keeps no secret. */
export function seededRandom(seed: number | string): Random {
  let [a, b, c, counter] = new Int32Array(keccak_256(utf8ToBytes(String(seed))).buffer);
  return (): number => {
    const result = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  };
}

export function pick<Item>(items: readonly Item[], random: Random): Item {
  if (items.length === 0) throw new RangeError('There is nothing to pick from; give at least one item.');
  return items[Math.floor(random() * items.length)];
}
