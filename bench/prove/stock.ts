import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import zenet from '../../games/zenet/rules.ts';
import { circuitInputs, loadWireCalculator } from '../../src/proving/wire-calculator.ts';
import { hiddenMove } from './hidden-move.ts';

declare const snarkjs: typeof import('snarkjs');

const SNARKJS = join(dirname(createRequire(import.meta.url).resolve('snarkjs')), 'snarkjs.min.js');

/**
 * Gives a function that times stock snarkjs on one hidden move, in a page of its own. The files are in memory
 * and the threads are warm, so the yardstick pays for no download. It is also given the wires, which snarkjs can
 * work out only for a circuit from circom.
 */
export async function openStock(browser: Browser, siteUrl: string): Promise<() => Promise<number>> {
  const page = await browser.newPage();
  await page.route(`${siteUrl}stock`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${siteUrl}stock`);
  await page.addScriptTag({ path: SNARKJS });
  const calculate = await loadWireCalculator(
    new Uint8Array(await (await fetch(`${siteUrl}circuits/zenet/move.wires`)).arrayBuffer()),
  );
  const files = await page.evaluateHandle(async () => {
    const zkey = new Uint8Array(await (await fetch('circuits/zenet/move.zkey')).arrayBuffer());
    return { zkey, key: await snarkjs.zKey.exportVerificationKey(zkey) };
  });
  async function time(): Promise<number> {
    const { claim, witness } = hiddenMove();
    const wires = [...(await calculate(circuitInputs(zenet.circuits.move, claim, witness)))];
    return files.evaluate(async ({ zkey, key }, bytes) => {
      const start = performance.now();
      const { proof, publicSignals } = await snarkjs.groth16.prove(zkey, new Uint8Array(bytes));
      if (!(await snarkjs.groth16.verify(key, publicSignals, proof)))
        throw new Error('snarkjs refuses its proof.');
      return performance.now() - start;
    }, wires);
  }
  await time();
  return time;
}
