import { execFile } from 'node:child_process';
import { copyFile, cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { groth16, zKey } from 'snarkjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findGame } from '../../cli/games/load-game.ts';
import zenet from '../../games/zenet/rules.ts';
import { compileCircuits } from '../../src/proving/compile-circuits.ts';
import { loadProver } from '../../src/proving/node-prover.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { readBigint } from '../../src/schema/words.ts';
import { samples } from '../zenet/positions.ts';

const { witness, claim: unbound } = samples().move;
const claim = bindClaim(unbound, 1n, 0);
let scratch;
let folder;
let prover;

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'countersign-prover-'));
  folder = join(scratch, 'built');
  await compileCircuits(findGame('zenet').folder, zenet.circuits, folder);
  prover = await loadProver(zenet.circuits, folder);
});
afterAll(() => rm(scratch, { recursive: true }));

test('stock snarkjs accepts our proof', async () => {
  const proof = await prover.prove(claim, witness);
  const [ax, ay, bx1, bx0, by1, by0, cx, cy] = [0, 1, 2, 3, 4, 5, 6, 7].map((at) =>
    readBigint(proof, 32 * at, 32),
  );
  const points = {
    pi_a: [ax, ay, 1n],
    pi_b: [
      [bx0, bx1],
      [by0, by1],
      [1n, 0n],
    ],
    pi_c: [cx, cy, 1n],
  };
  const key = await zKey.exportVerificationKey(join(folder, 'move.zkey'));
  expect(await groth16.verify(key, claim.signals, points)).toBe(true);
});

test('two proofs of one witness share no coordinate, so a guess at the witness cannot be tested', async () => {
  const proofs = await Promise.all([prover.prove(claim, witness), prover.prove(claim, witness)]);
  for (let at = 0; at < 256; at += 32)
    expect(readBigint(proofs[0], at, 32)).not.toBe(readBigint(proofs[1], at, 32));
  expect(await prover.verifyBatch(proofs.map((proof) => ({ claim, proof })))).toBe(-1);
});

test('a witness that does not fit is an error that shows no secret, and spoils no other proof', async () => {
  const results = await Promise.allSettled([
    prover.prove(claim, { ...witness, salt: 123456789n }),
    prover.prove(claim, { layer: 1n }),
    prover.prove({ ...claim, circuit: 'jump' }, witness),
    prover.prove(unbound, witness),
    prover.prove(claim, witness),
  ]);
  expect(results.map(({ reason }) => reason?.message)).toEqual([
    'The witness does not fit the circuit move: A constraint fails.',
    expect.stringContaining('Not all inputs have been set'),
    expect.stringContaining('There is no circuit "jump"'),
    expect.stringContaining('not 9 signals'),
    undefined,
  ]);
  expect(await prover.verify(claim, results[4].value)).toBe(true);
});

test('a proof that is under way can be aborted, and spoils no other', async () => {
  const dropped = new AbortController();
  const aborted = prover.prove(claim, witness, dropped.signal).catch(({ name }) => name);
  const wanted = prover.prove(claim, witness);
  dropped.abort();
  expect(await aborted).toBe('AbortError');
  expect(await prover.verify(claim, await wanted)).toBe(true);
});

test('a proving key for another verifying key stops the load', async () => {
  const mixed = join(scratch, 'mixed');
  await cp(folder, mixed, { recursive: true });
  await copyFile(join(folder, 'pass.zkey'), join(mixed, 'move.zkey'));
  await expect(loadProver(zenet.circuits, mixed)).rejects.toThrow("not for this build's verifying key");
});

test('Node stays alive for a proof, and exits by itself afterwards', async () => {
  const args = ['--import', 'tsx', join(import.meta.dirname, 'prove-and-exit.ts'), folder];
  const printed = await promisify(execFile)(process.execPath, args, { timeout: 60_000 });
  expect(printed).toEqual({ stdout: 'true\n', stderr: '' });
});
