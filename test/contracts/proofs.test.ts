import { bn254 } from '@noble/curves/bn254.js';
import { bytesToBigInt, concat, concatBytes, hexToBytes, numberToBytes, toHex } from 'viem';
import { expect, test } from 'vitest';
import { encodeCall } from '../../channel/chain/calldata.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { PASS, refused, scripted, scriptedChain } from './scripted-chain.ts';

const { Fr } = bn254.fields;
const words = (...values) => concat(values.map((value) => toHex(value, { size: 32 })));
const g1 = (scalar) => words(...Object.values(bn254.G1.Point.BASE.multiply(scalar).toAffine()));
function g2(scalar) {
  const { x, y } = bn254.G2.Point.BASE.multiply(scalar).toAffine();
  return words(x.c1, x.c0, y.c1, y.c0);
}

// Whoever knows a key's exponents can prove any signals, which is all that the adjudicator's part needs.
const [ALPHA, BETA, GAMMA, DELTA, ...IC] = [3n, 5n, 7n, 11n, 13n, 17n, 19n];
const keyWith = (delta) => concat([g1(ALPHA), g2(BETA), g2(GAMMA), g2(delta), ...IC.map(g1)]);
const KEYS = [keyWith(23n), keyWith(DELTA)];

function proofFor(channel, seat, signal) {
  const { signals } = bindClaim({ circuit: 'any', signals: [signal] }, bytesToBigInt(channel), seat);
  const x = IC[0] + IC[1] * signals[0] + IC[2] * signals[1];
  const [a, b] = [29n, 31n];
  const c = Fr.div(Fr.create(a * b - ALPHA * BETA - x * GAMMA), DELTA);
  return hexToBytes(concat([g1(a), g2(b), g1(c)]));
}

const claiming = (signal) => concatBytes([Uint8Array.of(4), numberToBytes(signal, { size: 32 })]);
const world = await scriptedChain();
const forced = () => world.forced(scripted(), { keys: KEYS, stake: 0n });

test('a proof for this channel, seat and signal is taken, with the key of its circuit', async () => {
  const game = await forced();
  const proof = proofFor(game.id, 1, 42n);
  await game.play(0, PASS);
  await game.play(1, claiming(42n), { proof, circuit: 1, last: true });
  expect((await game.read()).steps[0].inputs[1]).toEqual({ input: claiming(42n), proof });
});

test('a proof that is false, malformed, foreign or beyond the modulus is refused', async () => {
  const [other, game] = [await forced(), await forced()];
  const proof = proofFor(game.id, 1, 42n);
  const cases = [
    [43n, proof],
    [42n + Fr.ORDER, proof],
    [42n, proofFor(game.id, 0, 42n)],
    [42n, proofFor(other.id, 1, 42n)],
    [42n, proof.subarray(1)],
    [42n, concatBytes([proof, Uint8Array.of(0)])],
    [42n, new Uint8Array(256)],
    [42n, proof.with(200, proof[200] ^ 1)],
    [42n, proof.with(100, proof[100] ^ 1)],
  ];
  for (const [signal, bad] of cases)
    await refused(game.play(1, claiming(signal), { proof: bad, circuit: 1 }), 'BadProof');
  await refused(game.play(1, claiming(42n)), 'WrongKey');
  await refused(game.play(1, PASS, { proof }), 'BadProof');
});

test("a key of the sender's own making is refused", async () => {
  const game = await world.forced(scripted(), { keys: KEYS.toReversed(), stake: 0n });
  const move = { seat: 1, input: claiming(42n), proof: proofFor(game.id, 1, 42n), last: false };
  const data = encodeCall(game.terms, 1, { call: 'play', ...(await game.here()), ...move }, { key: KEYS[1] });
  await refused(world.attempt(game.accounts[1], data), 'WrongKey');
});
