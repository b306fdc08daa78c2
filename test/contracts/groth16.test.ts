import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bn254 } from '@noble/curves/bn254.js';
import { curves, groth16, powersOfTau, zKey } from 'snarkjs';
import { concat, toHex } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startLibraryHarness } from './library-harness.ts';

const { Fp, Fp2, Fr } = bn254.fields;
const [Q, R] = [Fp.ORDER, Fr.ORDER];
const SIGNALS = 8;
const CIRCUIT = `pragma circom 2.0.0;
template Multiples(n) {
  signal input secret;
  signal input factors[n];
  signal output products[n];
  for (var i = 0; i < n; i++) products[i] <== secret * factors[i];
}
component main { public [factors] } = Multiples(${SIGNALS / 2});`;

// Points, keys and proofs are lists of 256-bit words here, in the order of their bytes.
const g1 = ([x, y]) => [x, y].map(BigInt);
const g2 = ([x, y]) => [x[1], x[0], y[1], y[0]].map(BigInt);
const wordsOf = (point) => g1([point.toAffine().x, point.toAffine().y]);
const bytes = (words) => concat(['0x', ...words.map((word) => toHex(word, { size: 32 }))]);

let harness: Awaited<ReturnType<typeof startLibraryHarness>>;
let folder: string;
let key: bigint[];
let honest: { proof: bigint[]; signals: bigint[] };

async function prove(secret, factors) {
  const wasm = join(folder, 'circuit_js', 'circuit.wasm');
  const { proof, publicSignals } = await groth16.fullProve({ secret, factors }, wasm, join(folder, 'zkey'));
  return {
    proof: [...g1(proof.pi_a), ...g2(proof.pi_b), ...g1(proof.pi_c)],
    signals: publicSignals.map(BigInt),
  };
}

/** Compiles the circuit and holds a ceremony whose keys are good for nothing else. */
async function makeKey(curve) {
  const file = (name) => join(folder, name);
  await writeFile(file('circuit.circom'), CIRCUIT);
  const circom = createRequire(import.meta.url).resolve('circom2/cli.js');
  await promisify(execFile)(process.execPath, [circom, 'circuit.circom', '--r1cs', '--wasm'], {
    cwd: folder,
  });
  await powersOfTau.newAccumulator(curve, 4, file('tau0'));
  await powersOfTau.beacon(file('tau0'), file('tau1'), 'test', '01', 10);
  await powersOfTau.preparePhase2(file('tau1'), file('tau'));
  await zKey.newZKey(file('circuit.r1cs'), file('tau'), file('zkey0'));
  await zKey.beacon(file('zkey0'), file('zkey'), 'test', '02', 10);
  const { vk_alpha_1, vk_beta_2, vk_gamma_2, vk_delta_2, IC } = await zKey.exportVerificationKey(
    file('zkey'),
  );
  return [...g1(vk_alpha_1), ...[vk_beta_2, vk_gamma_2, vk_delta_2].flatMap(g2), ...IC.flatMap(g1)];
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'countersign-groth16-'));
  [harness, key] = await Promise.all([
    startLibraryHarness('Groth16'),
    curves.getCurveFromName('bn128').then(makeKey),
  ]);
  honest = await prove(7n, [0n, 1n, 12345n, R - 1n]);
});

afterAll(async () => {
  await (await curves.getCurveFromName('bn128')).terminate();
  await harness.stop();
  await rm(folder, { recursive: true });
});

function measure(changes = {}) {
  const given = { key, ...honest, ...changes };
  return harness.call('Groth16Harness', 'verify', bytes(given.key), bytes(given.proof), given.signals);
}
const accepts = async (changes) => (await measure(changes))[0];

/**
 * A key made of known multiples of the generators, so that the equation can hold for any points at all:
 * with beta = gamma = delta = G2, it is a b = alpha + IC[0] + c for the logarithms.
 */
function trapdoor({ a, b, c }) {
  const inG1 = (n) => wordsOf(bn254.G1.Point.BASE.multiplyUnsafe(Fr.create(n)));
  const inG2 = (n) => {
    const { x, y } = bn254.G2.Point.BASE.multiplyUnsafe(n).toAffine();
    return [x.c1, x.c0, y.c1, y.c0];
  };
  return {
    key: [...inG1(1000n), ...[1n, 1n, 1n].flatMap(inG2), ...inG1(a * b - c - 1000n)],
    proof: [...inG1(a), ...inG2(b), ...inG1(c)],
    signals: [],
  };
}

test("a snarkjs proof verifies, within 10% of the precompiles' own gas", async () => {
  const [valid, gas] = await measure();
  expect(valid).toBe(true);
  expect(Number(gas)).toBeLessThanOrEqual(1.1 * (181_150 + 6_150 * SIGNALS));
});

test('a proof holds for its own signals only', async () => {
  const other = await prove(8n, [0n, 1n, 12345n, R - 1n]);
  expect(await accepts(other)).toBe(true);
  expect(await accepts({ proof: other.proof })).toBe(false);
  for (const [i, signal] of honest.signals.entries()) {
    expect(await accepts({ signals: honest.signals.with(i, (signal + 1n) % R) })).toBe(false);
  }
});

test('a signal at or above the scalar modulus is refused', async () => {
  for (const [i, signal] of honest.signals.entries()) {
    expect(await accepts({ signals: honest.signals.with(i, signal + R) })).toBe(false);
  }
});

test('a coordinate that is off the curve, or at or above the base modulus, is refused', async () => {
  for (const offset of [1n, Q]) {
    for (const [i, word] of honest.proof.entries()) {
      expect(await accepts({ proof: honest.proof.with(i, word + offset) })).toBe(false);
    }
    for (const [i, word] of key.entries()) {
      expect(await accepts({ key: key.with(i, word + offset) })).toBe(false);
    }
  }
});

test('a y for A that wraps to a valid one when negated is refused', async () => {
  const [x, y, ...rest] = honest.proof;
  for (const wrapped of [y + Q, 2n ** 256n - y, 2n ** 256n - (Q - y)]) {
    expect(await accepts({ proof: [x, wrapped, ...rest] })).toBe(false);
  }
  // Q - Q is the y of the point at infinity.
  const infinite = trapdoor({ a: 0n, b: 3n, c: 5n });
  expect(await accepts({ ...infinite, proof: infinite.proof.with(1, Q) })).toBe(false);
});

test('a proof with a point at infinity is refused even where the equation holds', async () => {
  const logarithms = { a: 2n, b: 3n, c: 5n };
  expect(await accepts(trapdoor(logarithms))).toBe(true);
  for (const point of ['a', 'b', 'c']) {
    expect(await accepts(trapdoor({ ...logarithms, [point]: 0n })), point).toBe(false);
  }
});

test('a point at infinity in the key counts as the identity', async () => {
  const emptySum = trapdoor({ a: 201n, b: 5n, c: 5n });
  expect(emptySum.key.slice(-2)).toEqual([0n, 0n]);
  expect(await accepts(emptySum)).toBe(true);
  expect(await accepts({ key: [...key, 0n, 0n], signals: [...honest.signals, 9n] })).toBe(true);
});

test('a B on the curve but outside the subgroup is refused', async () => {
  const x = Fp2.ONE;
  const y = Fp2.sqrt(Fp2.add(Fp2.ONE, bn254.G2.Point.CURVE().b));
  expect(bn254.G2.Point.fromAffine({ x, y }).isTorsionFree()).toBe(false);
  expect(await accepts({ proof: honest.proof.toSpliced(2, 4, x.c1, x.c0, y.c1, y.c0) })).toBe(false);
});

test('a key, proof or list of signals of the wrong length is refused', async () => {
  const wrong = [
    { proof: [] },
    { proof: honest.proof.slice(0, -1) },
    { proof: [...honest.proof, 0n] },
    { key: [] },
    { key: key.slice(0, -2) },
    { key: [...key, 0n, 0n] },
    { signals: [] },
    { signals: honest.signals.slice(0, -1) },
    { signals: [...honest.signals, 0n] },
  ];
  for (const changes of wrong) expect(await accepts(changes)).toBe(false);
});
