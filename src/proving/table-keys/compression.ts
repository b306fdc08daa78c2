// Points of G1 at half their size, so that a table's keys fit in one slot of mail.
import { numberToBytesLE } from '@noble/curves/utils.js';
import type { Curve, Point } from '../curve-types.ts';
import { G1_BYTES } from '../points.ts';

export const COMPRESSED_BYTES = 32;
const LAST = COMPRESSED_BYTES - 1;
/** A coordinate has 254 bits, so its top bit is free to tell y from -y. */
const Y_IS_ODD = 0x80;

/** Takes affine points as a proving key holds them. Infinity is all zeros, before and after. */
export function compress(points: Uint8Array): Uint8Array {
  const compressed = new Uint8Array(points.length / 2);
  for (let at = 0; at < compressed.length; at += COMPRESSED_BYTES) {
    compressed.set(points.subarray(2 * at, 2 * at + COMPRESSED_BYTES), at);
    if (points[2 * at + COMPRESSED_BYTES] & 1) compressed[at + LAST] |= Y_IS_ODD;
  }
  return compressed;
}

function isBelow(value: Uint8Array, limit: Uint8Array): boolean {
  const highest = value.findLastIndex((byte, index) => byte !== limit[index]);
  return highest >= 0 && value[highest] < limit[highest];
}

/**
 * Raises each value to (q + 1) / 4 on the curve's threads, which gives its root if it has one. The library's own
 * decompression would spin for minutes on a value that has none.
 */
async function rootCandidates({ q, tm }: Curve, values: readonly Uint8Array[]): Promise<Uint8Array[]> {
  const exponent = numberToBytesLE((q + 1n) / 4n, COMPRESSED_BYTES);
  const share = Math.ceil(values.length / tm.concurrency);
  const shares = Array.from({ length: tm.concurrency }, async (_, thread) => {
    const own = values.slice(thread * share, (thread + 1) * share);
    const buff = new Uint8Array(own.length * COMPRESSED_BYTES);
    const offsets = own.map((_, index) => index * COMPRESSED_BYTES);
    for (const [index, value] of own.entries()) buff.set(value, offsets[index]);
    const [roots] = await tm.queueAction([
      { cmd: 'ALLOCSET', var: 0, buff },
      { cmd: 'ALLOCSET', var: 1, buff: exponent },
      { cmd: 'ALLOC', var: 2, len: buff.length },
      ...offsets.map((offset) => ({
        cmd: 'CALL',
        fnName: 'f1m_exp',
        params: [{ var: 0, offset }, { var: 1 }, { val: exponent.length }, { var: 2, offset }],
      })),
      { cmd: 'GET', out: 0, var: 2, len: buff.length },
    ]);
    return offsets.map((offset) => roots.subarray(offset, offset + COMPRESSED_BYTES));
  });
  return (await Promise.all(shares)).flat();
}

/** Undefined unless each is a point of the curve, written in the one way that `compress` writes it. */
export async function decompress(curve: Curve, compressed: Uint8Array): Promise<Uint8Array | undefined> {
  const { F, b } = curve.G1;
  const modulus = numberToBytesLE(curve.q, COMPRESSED_BYTES);
  const given = Array.from({ length: compressed.length / COMPRESSED_BYTES }, (_, index) =>
    compressed.subarray(index * COMPRESSED_BYTES, (index + 1) * COMPRESSED_BYTES),
  );
  const xs = given.map((bytes): Point => bytes.with(LAST, bytes[LAST] & ~Y_IS_ODD));
  if (!xs.every((x) => isBelow(x, modulus))) return undefined;
  const squares = xs.map((x) => F.add(F.mul(F.square(x), x), b));
  const points = new Uint8Array(given.length * G1_BYTES);
  for (const [index, y] of (await rootCandidates(curve, squares)).entries()) {
    if (!given[index].some(Boolean)) continue;
    if (!F.eq(F.square(y), squares[index])) return undefined;
    const isWanted = Boolean(y[0] & 1) === Boolean(given[index][LAST] & Y_IS_ODD);
    points.set(xs[index], index * G1_BYTES);
    points.set(isWanted ? y : F.neg(y), index * G1_BYTES + COMPRESSED_BYTES);
  }
  return points;
}
