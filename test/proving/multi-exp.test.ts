import { numberToBytesLE } from '@noble/curves/utils.js';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { multiExp } from '../../src/proving/multi-exp.ts';
import { nodeCurve } from '../../src/proving/node-threads.ts';
import { writePoint } from '../../src/proving/points.ts';
import { FIELD_MODULUS } from '../../src/subset/field.ts';

const SEED = 254;
const curve = await nodeCurve();

const anyScalar = fc.noBias(fc.bigInt(0n, FIELD_MODULUS - 1n));
const power = fc.bigInt(0n, 253n).map((bits) => 1n << bits);
const scalar = fc.oneof(
  anyScalar,
  fc.constantFrom(0n, 1n, FIELD_MODULUS - 1n),
  power,
  power.map((value) => value - 1n),
);
/** Multiples of the generator. The small ones give infinity, and points that double or cancel each other. */
const multiple = fc.oneof(fc.bigInt(-2n, 2n), anyScalar);

const joined = (parts: Uint8Array[]): Uint8Array => new Uint8Array(Buffer.concat(parts));

describe.each(['G1', 'G2'] as const)("a sum in %s is the library's", (name) => {
  const group = curve[name];
  const pointOf = (times: bigint): Uint8Array =>
    group.toAffine(group.timesScalar(group.g, (times + FIELD_MODULUS) % FIELD_MODULUS));

  async function expectSameSum(points: Uint8Array, values: bigint[]): Promise<void> {
    const scalars = joined(values.map((value) => numberToBytesLE(value, 32)));
    const ours = await multiExp(group, points, scalars);
    const written = writePoint(group, ours);
    expect(written).toEqual(writePoint(group, await group.multiExpAffine(points, scalars)));
    expect(group.isZero(ours)).toBe(written.every((byte) => byte === 0));
  }

  test('with no terms, with terms that add nothing, and with terms that double or cancel', async () => {
    const examples = [[], [0n], [1n, 1n], [1n, -1n], [1n, -1n, 2n], [2n, 1n, -1n], [1n, -1n, 1n, -1n]].map(
      (multiples): [[bigint, bigint][]] => [multiples.map((times) => [times, FIELD_MODULUS - 1n])],
    );
    const agrees = fc.asyncProperty(
      fc.array(fc.tuple(multiple, scalar), { maxLength: 40, size: 'max' }),
      (terms) =>
        expectSameSum(
          joined(terms.map(([times]) => pointOf(times))),
          terms.map(([, value]) => value),
        ),
    );
    await fc.assert(agrees, { seed: SEED, numRuns: 60, examples });
  });

  test.each([100, 300, 600, 1200, 4000])('with %i terms, which take wider digits', async (count) => {
    const [first, step] = fc.sample(anyScalar, { seed: SEED, numRuns: 2 }).map((value) => curve.Fr.e(value));
    const points = await group.batchApplyKey(joined(Array(count).fill(pointOf(1n))), first, step);
    await expectSameSum(points, fc.sample(scalar, { seed: SEED, numRuns: count }));
  });
});
