// Pippenger's method, as in the library, but with signed digits, batches of affine additions and far fewer tasks.
import { Additions, INFINITY } from './additions.ts';
import type { Group, Point } from './curve-types.ts';

export const SCALAR_BYTES = 32;
/** A scalar has 254 bits, and signed digits take one more. */
const SIGNED_BITS = 255;
const MOST_DIGIT_BITS = 16;
/** Over all of a task's windows. A thread keeps every sum until its task ends, and this many take 4 MB in G2. */
const TERMS_PER_TASK = 32_768;

interface Terms {
  /** Infinity, and then each term's point and its negative. */
  readonly points: Uint8Array;
  /** Where each term's scalar starts. */
  readonly offsets: readonly number[];
}

/** Leaves out the terms that add nothing. */
function termsOf(group: Group, given: Uint8Array, scalars: Uint8Array): Terms {
  const size = group.zeroAffine.length;
  const points = new Uint8Array(size + 2 * given.length);
  const offsets: number[] = [];
  for (let at = 0, offset = 0; at < given.length; at += size, offset += SCALAR_BYTES) {
    const point = given.subarray(at, at + size);
    if (!point.some(Boolean) || !scalars.subarray(offset, offset + SCALAR_BYTES).some(Boolean)) continue;
    const end = 2 * offsets.push(offset) * size;
    points.set(point, end - size);
    points.set(group.neg(point), end);
  }
  return { points: points.subarray(0, (2 * offsets.length + 1) * size), offsets };
}

/** Booth's digit for `width` bits from `start`: the highest counts against it, and the bit below them for it. */
function digitOf(scalars: Uint8Array, offset: number, start: number, width: number): number {
  const lowest = Math.max(start - 1, 0);
  let bits = 0;
  for (let byte = (start + width - 1) >> 3; byte >= lowest >> 3; byte--)
    bits = (bits << 8) | scalars[offset + byte];
  bits = start === 0 ? bits << 1 : bits >> (lowest & 7);
  return ((bits << (31 - width)) >> (32 - width)) + (bits & 1);
}

/** From the sums of the points with each digit: for each bit, highest first, the sum of those whose digit has it. */
function sumsByBit(additions: Additions, byDigit: readonly number[]): number[] {
  if (byDigit.length === 1) return [];
  const upper = byDigit.slice(byDigit.length / 2);
  const folded = upper.map((slot, digit) => (digit === 0 ? INFINITY : additions.add(byDigit[digit], slot)));
  return [additions.sum(upper), ...sumsByBit(additions, folded)];
}

/** The sum of affine points, each times its scalar of the field. The group's threads must have `pairAdder`. */
export async function multiExp(group: Group, given: Uint8Array, scalars: Uint8Array): Promise<Point> {
  const { points, offsets } = termsOf(group, given, scalars);
  // A window takes about one addition for each term, and one for each size of digit.
  const width = Math.min(Math.max(Math.round(Math.log2(offsets.length)) - 2, 2), MOST_DIGIT_BITS);
  const windows = Math.ceil(SIGNED_BITS / width);
  const windowsPerTask = Math.ceil(Math.min(windows / group.tm.concurrency, TERMS_PER_TASK / offsets.length));

  function sumWindow(additions: Additions, start: number): number[] {
    const bits = Math.min(width, SIGNED_BITS - start);
    const largest = 1 << (bits - 1);
    const buckets: number[][] = [];
    for (let digit = 0; digit <= largest; digit++) buckets.push([]);
    for (let term = 0; term < offsets.length; term++) {
      const digit = digitOf(scalars, offsets[term], start, bits);
      if (digit !== 0) buckets[Math.abs(digit)].push(2 * term + (digit > 0 ? 1 : 2));
    }
    const byDigit = buckets.map((slots) => additions.sum(slots));
    return [byDigit[largest], ...sumsByBit(additions, byDigit.slice(0, largest))];
  }

  const starts = Array.from({ length: windows }, (_, window) => window * width).reverse();
  const tasks: Promise<Point[]>[] = [];
  while (starts.length > 0) {
    const additions = new Additions(group, points);
    tasks.push(
      additions.run(starts.splice(0, windowsPerTask).flatMap((start) => sumWindow(additions, start))),
    );
  }
  const byBit = (await Promise.all(tasks)).flat();
  // The library adds an affine infinity to infinity wrongly.
  return byBit.reduce((total, sum) => group.add(group.double(total), group.toJacobian(sum)), group.zero);
}
