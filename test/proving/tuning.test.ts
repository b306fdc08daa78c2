// These fail if a new snarkjs or ffjavascript changes what src/proving/tuning.ts relies on.
import { readFile } from 'node:fs/promises';
import { equalBytes } from '@noble/curves/utils.js';
import { groth16 } from 'snarkjs';
import { afterEach, expect, test, vi } from 'vitest';
import zenet from '../../games/zenet/rules.ts';
import { proveWitness } from '../../src/proving/groth16.ts';
import { nodeCurve } from '../../src/proving/node-threads.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { ProofLogger } from '../../src/proving/tuning.ts';
import { circuitInputs, loadWireCalculator } from '../../src/proving/wire-calculator.ts';
import { readBigint } from '../../src/schema/words.ts';
import { samples } from '../zenet/positions.ts';

const built = async (file: string): Promise<Uint8Array> =>
  new Uint8Array(await readFile(new URL(`../../build/games/zenet/circuits/${file}`, import.meta.url)));

const curve = await nodeCurve();
const zkey = await built('move.zkey');
const { claim, witness } = samples().move;
const calculate = await loadWireCalculator(await built('move.wires'));
const wtns = await calculate(circuitInputs(zenet.circuits.move, bindClaim(claim, 1n, 0), witness));

afterEach(() => vi.restoreAllMocks());

/** The first function of each task that `work` gives the threads. */
async function tasksOf(work: () => Promise<unknown>, onTask = (_: string): void => {}): Promise<string[]> {
  const names: string[] = [];
  const { queueAction } = curve.tm;
  const spy = vi.spyOn(curve.tm, 'queueAction').mockImplementation((...task) => {
    const { fnName } = (task[0] as { fnName: string }[]).filter((command) => command.fnName)[0];
    names.push(fnName);
    onTask(fnName);
    return queueAction(...task);
  });
  await work();
  spy.mockRestore();
  return names;
}

test.each([
  ['that is wanted', undefined],
  ['made ahead', new AbortController().signal],
])('with the same randomness, a proof %s is the very one that stock snarkjs makes', async (_, signal) => {
  vi.spyOn(curve.Fr as unknown as { random(): Uint8Array }, 'random').mockReturnValue(curve.Fr.e(7n ** 80n));
  const { pi_a: a, pi_b: b, pi_c: c } = (await groth16.prove(zkey, wtns)).proof;
  const stock = [a[0], a[1], b[0][1], b[0][0], b[1][1], b[1][0], c[0], c[1]];
  const ours = await proveWitness(curve, zkey, wtns, signal);
  expect(stock.map((_, at) => `${readBigint(ours, 32 * at, 32)}`)).toEqual(stock);
});

test.each([1, 2, 8, 2 ** 16])("a transform of %i values is the library's", async (count) => {
  const { Fr } = curve;
  const values = new Uint8Array(32 * count);
  for (let at = 0; at < count; at++) values.set(Fr.e(BigInt(at + 2) ** 13n), 32 * at);
  for (const transform of [Fr.fft, Fr.ifft]) {
    const ours = await transform(values, '', '', new ProofLogger());
    expect(equalBytes(ours, await transform(values))).toBe(true);
  }
});

test("our proofs get our sums and transforms, and other calls of snarkjs the library's", async () => {
  const both = ['frm_batchApplyKey', 'qap_joinABC'];
  expect(new Set(await tasksOf(() => proveWitness(curve, zkey, wtns)))).toEqual(
    new Set([...both, 'frm_fft', 'frm_ifft', 'g1m_addPairs', 'g2m_addPairs']),
  );
  const stock = new Set(await tasksOf(() => groth16.prove(zkey, wtns, { debug() {} })));
  stock.delete('frm_fftJoin');
  expect(stock).toEqual(
    new Set([...both, 'frm_fftMix', 'g1m_multiexpAffine_chunk', 'g2m_multiexpAffine_chunk']),
  );
});

test('a proof that is wanted starts with its sums, and does none of them twice', async () => {
  const wanted = await tasksOf(() => proveWitness(curve, zkey, wtns));
  const ahead = await tasksOf(() => proveWitness(curve, zkey, wtns, new AbortController().signal));
  expect([wanted[0], ahead[0]]).toEqual(['g2m_addPairs', 'frm_ifft']);
  expect(wanted.sort()).toEqual(ahead.sort());
});

test.each(['qap_joinABC', 'g2m_addPairs'])('a proof aborted in %s starts no later stage', async (stage) => {
  const dropped = new AbortController();
  const tasks = await tasksOf(
    () =>
      expect(proveWitness(curve, zkey, wtns, dropped.signal)).rejects.toMatchObject({ name: 'AbortError' }),
    (name) => name === stage && dropped.abort(),
  );
  expect(tasks.at(-1)).toBe(stage);
});
