import { bn254 } from '@noble/curves/bn254.js';
import { bytesToNumberBE, concatBytes, numberToBytesBE } from '@noble/curves/utils.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import zenet from '../../games/zenet/rules.ts';
import { FIELD_MODULUS } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { createVerifier } from '../../src/proving/verifier.ts';
import { startLibraryHarness } from '../contracts/library-harness.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { samples } from '../zenet/positions.ts';

const { Fp, Fp2 } = bn254.fields;
const G1 = bn254.G1.Point;
const words = (proof) =>
  Array.from({ length: 8 }, (_, at) => bytesToNumberBE(proof.slice(32 * at, 32 * at + 32)));
const bytes = (values) => concatBytes(...values.map((value) => numberToBytesBE(value, 32)));
const patched = (proof, at, values) => bytes(words(proof).toSpliced(at, values.length, ...values));

/** A point of G2's curve outside its subgroup, as nearly all of them are. */
function strayPoint() {
  for (let real = 1n; ; real++) {
    const x = Fp2.fromBigTuple([real, 0n]);
    const square = Fp2.add(Fp2.mul(Fp2.sqr(x), x), bn254.G2.Point.CURVE().b);
    if (Fp2.eql(Fp2.pow(square, (Fp2.ORDER - 1n) / 2n), Fp2.ONE)) {
      const y = Fp2.sqrt(square);
      return [x.c1, x.c0, y.c1, y.c0];
    }
  }
}

function withOffsetC({ claim, proof }, offset) {
  const [x, y] = words(proof).slice(6);
  const moved = G1.fromAffine({ x, y }).add(offset).toAffine();
  return { claim, proof: patched(proof, 6, [moved.x, moved.y]) };
}

let harness;
let keys;
let verifier;
const proven = {};

beforeAll(async () => {
  harness = await startLibraryHarness('Groth16');
  const prover = await proverFor('zenet');
  keys = Object.fromEntries(Object.keys(zenet.circuits).map((name, index) => [name, prover.keys[index]]));
  verifier = await createVerifier(keys);
  for (const [name, { claim, witness }] of Object.entries(samples())) {
    const bound = bindClaim(claim, 1n, 0);
    proven[name] = { claim: bound, proof: await prover.prove(bound, witness) };
  }
});
afterAll(() => harness.stop());

/** The peer's verdict, once the contract and a batch have agreed with it. */
async function verdict({ claim, proof }) {
  const offChain = await verifier.verify(claim, proof);
  const [onChain] = await harness.call('Groth16Harness', 'verify', keys[claim.circuit], proof, claim.signals);
  expect(onChain).toBe(offChain);
  expect(await verifier.verifyBatch([proven.pass, { claim, proof }, proven.move])).toBe(offChain ? -1 : 1);
  return offChain;
}

test('peer and contract accept an honest proof of each circuit', async () => {
  for (const each of Object.values(proven)) expect(await verdict(each)).toBe(true);
});

test('both accept a proof with A and B negated, since proofs are malleable', async () => {
  const { claim, proof } = proven.move;
  const negated = words(proof).map((word, at) => ([1, 4, 5].includes(at) ? Fp.neg(word) : word));
  expect(await verdict({ claim, proof: bytes(negated) })).toBe(true);
});

test('both refuse a proof for another channel, seat, signal or circuit', async () => {
  const { claim, proof } = proven.move;
  const unbound = samples().move.claim;
  const others = [
    bindClaim(unbound, 2n, 0),
    bindClaim(unbound, 1n, 1),
    ...claim.signals.flatMap((signal, at) =>
      [1n, FIELD_MODULUS].map((excess) => ({ ...claim, signals: claim.signals.with(at, signal + excess) })),
    ),
    { ...claim, signals: claim.signals.slice(0, -1) },
    { ...claim, signals: [...claim.signals, 0n] },
    proven.answer.claim,
  ];
  for (const other of others) expect(await verdict({ claim: other, proof })).toBe(false);
  expect(await verifier.verify({ ...claim, circuit: 'constructor' }, proof)).toBe(false);
});

test('both refuse a malformed proof', async () => {
  const { claim, proof } = proven.move;
  const malformed = [
    proof.slice(1),
    concatBytes(proof, new Uint8Array(1)),
    new Uint8Array(0),
    new Uint8Array(256),
    patched(proof, 0, [0n, 0n]),
    patched(proof, 2, [0n, 0n, 0n, 0n]),
    patched(proof, 6, [0n, 0n]),
    patched(proof, 2, strayPoint()),
    ...words(proof).flatMap((word, at) =>
      [1n, Fp.ORDER].map((excess) => patched(proof, at, [word + excess])),
    ),
  ];
  for (const each of malformed) expect(await verdict({ claim, proof: each })).toBe(false);
});

test('a point outside the subgroup is refused as soon as it is read', async () => {
  const key = Uint8Array.from(keys.move);
  key.set(bytes(strayPoint()), 64);
  await expect(createVerifier({ move: key })).rejects.toThrow('verifying key of move is damaged');
  await expect(createVerifier({ move: keys.move.slice(1) })).rejects.toThrow('is damaged');
});

test('both read a key whose signals have points at infinity alike', async () => {
  const [g1, g2] = [G1.BASE, bn254.G2.Point.BASE];
  const first = (times) => Object.values(g1.multiply(times).toAffine());
  const second = [g2.x.c1, g2.x.c0, g2.y.c1, g2.y.c0];
  const key = bytes([...first(1n), ...second, ...second, ...second, 0n, 0n, 0n, 0n]);
  const own = await createVerifier({ bare: key });
  for (const a of [2n, 3n]) {
    const proof = bytes([...first(a), ...second, ...first(1n)]);
    const [onChain] = await harness.call('Groth16Harness', 'verify', key, proof, [3n]);
    const offChain = await own.verify({ circuit: 'bare', signals: [3n] }, proof);
    expect([onChain, offChain]).toEqual([a === 2n, a === 2n]);
  }
});

test('false proofs whose errors cancel do not pass as a batch', async () => {
  const pair = [withOffsetC(proven.move, G1.BASE), withOffsetC(proven.move, G1.BASE.negate())];
  expect(await verifier.verifyBatch(pair)).toBe(0);
});

test('a long batch names its first false proof', async () => {
  const batch = Array.from({ length: 75 }, (_, index) => Object.values(proven)[index % 3]);
  const forged = withOffsetC(proven.answer, G1.BASE);
  expect(await verifier.verifyBatch([])).toBe(-1);
  expect(await verifier.verifyBatch(batch)).toBe(-1);
  expect(await verifier.verifyBatch(batch.with(70, forged).with(73, forged))).toBe(70);
});
