// A proving key whose trapdoor everyone knows. It needs no phase 1, takes a circuit of any size, and is the same on
// every machine. Anyone can forge its proofs, though they still show nothing of a secret.
import { Field, FpInvertBatch } from '@noble/curves/abstract/modular.js';
import { numberToBytesLE } from '@noble/curves/utils.js';
import { r1cs as constraintFiles } from 'snarkjs';
import { FIELD_MODULUS } from '../subset/field.ts';
import { keccak } from '../subset/hashes.ts';
import type { Curve, Group, Point } from './curve-types.ts';
import { FIELD_HEADER, uint32s, writeSections } from './sections.ts';

/** Coefficients by wire, in decimal. */
type Row = Record<string, string>;

interface System {
  readonly nVars: number;
  readonly nPubInputs: number;
  readonly constraints: readonly (readonly Row[])[];
}

const Fr = Field(FIELD_MODULUS);
/** Alpha, beta, gamma and delta are all 1, which is how `isDevelopmentKey` knows such a key. */
const TAU = Fr.create(keccak(0));
/** snarkjs takes its roots of unity from this non-residue. */
const GENERATOR = 5n;
const GROTH16 = 1;
/** snarkjs stores a coefficient times the square of its Montgomery factor. */
const COEFFICIENT_FACTOR = Fr.create(1n << 512n);

/** Each Lagrange polynomial of a domain, at tau. */
function lagrange(size: number): bigint[] {
  const root = Fr.pow(GENERATOR, (FIELD_MODULUS - 1n) / BigInt(size));
  const points = [1n];
  while (points.length < size) points.push(Fr.mul(points[points.length - 1], root));
  const scale = Fr.div(Fr.sub(Fr.pow(TAU, BigInt(size)), 1n), BigInt(size));
  const inverses = FpInvertBatch(
    Fr,
    points.map((point) => Fr.sub(TAU, point)),
    true,
  );
  return points.map((point, at) => Fr.mul(Fr.mul(scale, point), inverses[at]));
}

/** Multiplies a group's generator, by one addition for each byte of the scalar. */
function generatorTimes(group: Group): (scalar: bigint) => Point {
  const rows: Point[][] = [];
  for (let unit = group.g; rows.length < 32; ) {
    const row = [group.zero];
    while (row.length <= 256) row.push(group.add(row[row.length - 1], unit));
    rows.push(row);
    unit = row[256];
  }
  return (scalar) =>
    scalar === 0n
      ? group.zeroAffine
      : group.toAffine(
          numberToBytesLE(scalar, 32).reduce((sum, byte, at) => group.add(sum, rows[at][byte]), group.zero),
        );
}

export async function developmentKey(curve: Curve, r1cs: Uint8Array): Promise<Uint8Array> {
  const file = { type: 'mem', data: new Uint8Array(r1cs) } as unknown as string;
  const { nVars, nPubInputs, constraints } = (await constraintFiles.exportJson(file)) as unknown as System;
  // As in snarkjs, a row for the constant and each public input keeps their polynomials apart.
  const rows = [
    ...constraints,
    ...Array.from({ length: nPubInputs + 1 }, (_, wire): Row[] => [{ [wire]: '1' }]),
  ];
  const size = 2 ** Math.ceil(Math.log2(rows.length));
  const basis = lagrange(size);
  const [left, right, result] = [0, 1, 2].map(() => Array<bigint>(nVars).fill(0n));
  const coefficients: Uint8Array[][] = [];
  for (const [row, sides] of rows.entries()) {
    for (const [side, terms] of sides.entries()) {
      const atTau = [left, right, result][side];
      for (const [wire, factor] of Object.entries(terms)) {
        atTau[+wire] = Fr.add(atTau[+wire], Fr.mul(BigInt(factor), basis[row]));
        if (atTau !== result)
          coefficients.push([
            uint32s(side, row, +wire),
            numberToBytesLE(Fr.mul(BigInt(factor), COEFFICIENT_FACTOR), 32),
          ]);
      }
    }
  }
  const [g1, g2] = [curve.G1, curve.G2].map(generatorTimes);
  const whole = left.map((value, wire) => g1(Fr.create(value + right[wire] + result[wire])));
  const header = [uint32s(32), numberToBytesLE(curve.q, 32), FIELD_HEADER, uint32s(nVars, nPubInputs, size)];
  return writeSections('zkey', 1, [
    [uint32s(GROTH16)],
    [...header, ...[g1, g1, g2, g2, g1, g2].map((times) => times(1n))],
    whole.slice(0, nPubInputs + 1),
    [uint32s(coefficients.length), ...coefficients.flat()],
    left.map(g1),
    right.map(g1),
    right.map(g2),
    whole.slice(nPubInputs + 1),
    lagrange(2 * size).flatMap((value, at) => (at % 2 === 1 ? [g1(value)] : [])),
    // No hash of the circuit, and no contribution.
    [new Uint8Array(64), uint32s(0)],
  ]);
}
