import { type Groth16Proof, groth16, zKey } from 'snarkjs';
import { findGame } from '../cli/games/load-game.ts';
import { keyFile } from '../src/proving/key-record.ts';
import type { ProvedClaim } from '../src/proving/prover.ts';
import { readBigint } from '../src/schema/words.ts';
import { proverFor } from '../test/support/circuit-prover.ts';
import { type Measurement, median } from './benchmark.ts';
import { hiddenMove } from './prove/hidden-move.ts';

/** About as many as a game of Zenet has. */
const PROOFS = 64;
const ROUNDS = 5;

function toSnarkjs(proof: Uint8Array): Groth16Proof {
  const [ax, ay, bx1, bx0, by1, by0, cx, cy] = Array.from(
    { length: 8 },
    (_, at) => `${readBigint(proof, 32 * at, 32)}`,
  );
  const b = [
    [bx0, bx1],
    [by0, by1],
    ['1', '0'],
  ];
  return { pi_a: [ax, ay, '1'], pi_b: b, pi_c: [cx, cy, '1'], protocol: 'groth16', curve: 'bn128' };
}

async function msPerProof(check: () => Promise<boolean>): Promise<number> {
  const start = performance.now();
  if (!(await check())) throw new Error('An honest proof is refused.');
  return (performance.now() - start) / PROOFS;
}

/** Checking a transcript's proofs in Node: as a batch, one by one, and one by one with stock snarkjs. */
export async function measure(): Promise<Measurement> {
  const prover = await proverFor('zenet');
  const key = await zKey.exportVerificationKey(keyFile(findGame('zenet').folder, 'move'));
  const batch: ProvedClaim[] = [];
  const proveTimes: number[] = [];
  while (batch.length < PROOFS) {
    const { claim, witness } = hiddenMove();
    const start = performance.now();
    batch.push({ claim, proof: await prover.prove(claim, witness) });
    proveTimes.push(performance.now() - start);
  }
  async function each(verify: (proven: ProvedClaim) => Promise<boolean>): Promise<boolean> {
    for (const proven of batch) if (!(await verify(proven))) return false;
    return true;
  }
  const checks: (() => Promise<boolean>)[] = [
    async () => (await prover.verifyBatch(batch)) === -1,
    () => each(({ claim, proof }) => prover.verify(claim, proof)),
    () => each(({ claim, proof }) => groth16.verify(key, claim.signals.map(String), toSnarkjs(proof))),
  ];
  const samples = checks.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, check] of checks.entries()) samples[index].push(await msPerProof(check));
  }
  const [proveMs, batchMs, singleMs, stockMs] = [proveTimes, ...samples].map(median);
  return {
    fields: { proveMs, batchMs, singleMs, stockMs },
    figures: [
      { label: 'Making a proof in Node', value: proveMs, unit: 'ms', samples: PROOFS },
      { label: 'Checking one proof', value: singleMs, unit: 'ms', samples: ROUNDS },
      { label: 'Checking a proof in a batch', value: batchMs, unit: 'ms', samples: ROUNDS },
      { label: 'A batch, faster than stock snarkjs', value: stockMs / batchMs, unit: '×', atLeast: 3 },
    ],
  };
}
