import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { groth16, zKey } from 'snarkjs';
import { bytesToHex, keccak256 } from 'viem';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findGame } from '../../cli/games/load-game.ts';
import zenet from '../../games/zenet/rules.ts';
import { compileCircuits } from '../../src/proving/compile-circuits.ts';
import { loadProver } from '../../src/proving/node-prover.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { deltasOf, withDeltas } from '../../src/proving/table-keys/key-chain.ts';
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
  await compileCircuits(findGame('zenet').folder, zenet, folder);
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
    expect.stringContaining('The input secret is missing'),
    expect.stringContaining('There is no circuit "jump"'),
    expect.stringContaining('not 7 signals'),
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

const PAGE = `<!doctype html>${'<p>Not found</p>'.repeat(100)}`;

test.each([
  ['move.zkey', "another circuit's", () => readFile(join(folder, 'pass.zkey'))],
  ['move.zkey', 'cut short', async () => (await readFile(join(folder, 'move.zkey'))).subarray(0, 200_000)],
  ['move.zkey', 'a web page', () => PAGE],
  ['move.wires', 'a web page', () => PAGE],
])('a %s that is %s stops the load with one sentence', async (file, _, content) => {
  const mixed = await mkdtemp(join(scratch, 'mixed-'));
  await cp(folder, mixed, { recursive: true });
  await writeFile(join(mixed, file), await content());
  await expect(loadProver({ move: zenet.circuits.move }, mixed)).rejects.toMatchObject({
    message: `${file} is not the proving file of this build; reload the page, or build the game again.`,
  });
});

test("a table's keys take only its own proofs, and not the build's or another table's", async () => {
  const prover = await loadProver({ move: zenet.circuits.move }, folder);
  const built = [bytesToHex(await readFile(join(folder, 'move.vkey')))];
  const namesOf = (chain) => ({
    deltas: deltasOf(chain),
    keyHashes: withDeltas(built, deltasOf(chain)).map((key) => keccak256(key)),
  });
  const first = await prover.ceremony.contribute();
  const second = await prover.ceremony.contribute(first);
  const tables = await Promise.all([first, second].map((chain) => prover.withKeys(namesOf(chain), chain)));
  const provers = [prover, ...tables];
  const proofs = await Promise.all(provers.map((each) => each.prove(claim, witness)));
  for (const [index, each] of provers.entries()) {
    const verdicts = await Promise.all(proofs.map((proof) => each.verify(claim, proof)));
    expect(verdicts).toEqual(proofs.map((_, maker) => maker === index));
  }
  const finished = await prover.withKeys(namesOf(second));
  expect(await finished.verify(claim, proofs[2])).toBe(true);
  await expect(finished.prove(claim, witness)).rejects.toThrow('only its verifying keys');
  await expect(prover.withKeys(namesOf(second), first)).rejects.toThrow('not those that its terms name');
  await expect(prover.withKeys({ ...namesOf(second), deltas: deltasOf(first) })).rejects.toThrow(
    "not for this build's circuits",
  );
});

test.each([
  ['on threads of our making', []],
  ['on threads that snarkjs had started', ['move.zkey']],
])('Node stays alive for a proof %s, and exits by itself afterwards', async (_, used) => {
  const script = join(import.meta.dirname, 'prove-and-exit.ts');
  const args = ['--import', 'tsx', script, folder, ...used.map((key) => join(folder, key))];
  const printed = await promisify(execFile)(process.execPath, args, { timeout: 60_000 });
  expect(printed).toEqual({ stdout: 'true\n', stderr: '' });
});
