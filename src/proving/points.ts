// Points in the layout of the EVM's precompiles, which is also the one that snarkjs hashes.
import { readBigint } from '../schema/words.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import type { Curve, Group, Point } from './curve-types.ts';

export const G1_BYTES = 64;
export const G2_BYTES = 128;

/** Reads a point as the precompiles do, and gives undefined where they would refuse it. */
export function readPoint(curve: Curve, group: Group, bytes: Uint8Array, at: number): Point | undefined {
  for (let word = at; word < at + group.zeroAffine.length; word += 32) {
    if (readBigint(bytes, word, 32) >= curve.q) return undefined;
  }
  const point = group.fromRprUncompressed(bytes, at);
  // The library multiplies an affine infinity wrongly.
  if (group.isZero(point)) return point;
  if (!group.isValid(point)) return undefined;
  // G1 is its whole curve. G2's curve has other points, which snarkjs lets through.
  return group === curve.G1 || group.isZero(group.timesScalar(point, FIELD_MODULUS)) ? point : undefined;
}

export function writePoint(group: Group, point: Point): Uint8Array {
  const bytes = new Uint8Array(group.zeroAffine.length);
  if (!group.isZero(point)) group.toRprUncompressed(bytes, 0, group.toAffine(point));
  return bytes;
}
