import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import zenet from '../../games/zenet/rules.ts';
import { circuitInputs } from '../../src/proving/wire-calculator.ts';
import { hiddenMove } from './hidden-move.ts';

declare const snarkjs: typeof import('snarkjs');

const SNARKJS = join(dirname(createRequire(import.meta.url).resolve('snarkjs')), 'snarkjs.min.js');

/**
 * Gives a function that times stock snarkjs on one hidden move, in a page of its own. The files are in memory
 * and the threads are warm, so the yardstick pays for no download.
 */
export async function openStock(browser: Browser, siteUrl: string): Promise<() => Promise<number>> {
  const page = await browser.newPage();
  await page.route(`${siteUrl}stock`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${siteUrl}stock`);
  await page.addScriptTag({ path: SNARKJS });
  const files = await page.evaluateHandle(async () => {
    const [wasm, zkey] = await Promise.all(
      ['wasm', 'zkey'].map(async (kind) => {
        const response = await fetch(`circuits/zenet/move.${kind}`);
        return new Uint8Array(await response.arrayBuffer());
      }),
    );
    return { wasm, zkey, key: await snarkjs.zKey.exportVerificationKey(zkey) };
  });
  function time(): Promise<number> {
    const { claim, witness } = hiddenMove();
    const signals = circuitInputs(zenet.circuits.move, claim, witness) as Record<string, bigint>;
    return files.evaluate(async ({ wasm, zkey, key }, inputs) => {
      const start = performance.now();
      const { proof, publicSignals } = await snarkjs.groth16.fullProve(inputs, wasm, zkey);
      if (!(await snarkjs.groth16.verify(key, publicSignals, proof)))
        throw new Error('snarkjs refuses its proof.');
      return performance.now() - start;
    }, signals);
  }
  await time();
  return time;
}
