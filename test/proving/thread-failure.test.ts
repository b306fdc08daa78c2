import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { bytesToHex, keccak256 } from 'viem';
import { preview } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { circuitsFolder } from '../../cli/build/circuits.ts';
import { runVite } from '../../cli/build/run-vite.ts';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { findGame } from '../../cli/games/load-game.ts';
import zenet from '../../games/zenet/rules.ts';
import { loadProver } from '../../src/proving/node-prover.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { deltasOf, withDeltas } from '../../src/proving/table-keys/key-chain.ts';
import { launchChromium } from '../support/chromium.ts';
import { samples } from '../zenet/positions.ts';

const FAILURE = 'A thread of the prover failed';
const circuits = { move: zenet.circuits.move };
const built = circuitsFolder(findGame('zenet'));
const { witness, claim: unbound } = samples().move;
const claim = bindClaim(unbound, 1n, 0);

/** The next task of the first thread reads past the end of its memory. This also runs in a page's worker. */
function trapNextTask() {
  const [thread] = globalThis.curve_bn128.tm.workers;
  thread.postMessage = () => {
    delete thread.postMessage;
    thread.postMessage([{ cmd: 'CALL', fnName: 'f1m_copy', params: [{ val: 2 ** 30 }, { val: 8 }] }]);
  };
}

const firstThread = () => globalThis.curve_bn128.tm.workers[0];

function exitAtNextTask() {
  const thread = firstThread();
  thread.postMessage = () => thread.terminate();
}

describe('in Node', async () => {
  const prover = await loadProver(circuits, built);
  const proves = async (signal?) => prover.verify(claim, await prover.prove(claim, witness, signal));

  test.each([
    ['crashes', trapNextTask, 'memory access out of bounds'],
    ['exits', exitAtNextTask, 'exited'],
  ])('a proof fails if its thread %s, and the next one works', async (_, breakThread, reason) => {
    for (const signal of [undefined, new AbortController().signal]) {
      breakThread();
      await expect(proves(signal)).rejects.toThrow(new RegExp(`${FAILURE}.*${reason}`));
      expect(await proves(signal)).toBe(true);
    }
  });

  test('a thread that exits while idle costs no proof', async () => {
    await firstThread()[Symbol.for('worker')].terminate();
    expect(await proves()).toBe(true);
  });

  test('a proof fails if new threads never answer, and the next one works', async () => {
    await firstThread()[Symbol.for('worker')].terminate();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const post = vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(function () {
      this.terminate();
      vi.runAllTimers();
    });
    await expect(proves()).rejects.toThrow('The threads of the prover did not start');
    post.mockRestore();
    vi.useRealTimers();
    expect(await proves()).toBe(true);
  });

  test("a contribution to a table's keys fails with its thread, and the next one works", async () => {
    exitAtNextTask();
    await expect(prover.ceremony.contribute()).rejects.toThrow(FAILURE);
    expect(await prover.ceremony.check(await prover.ceremony.contribute())).toBeUndefined();
  });
});

/** A page that has `loadBrowserProver`, and Zenet's proving files beside it. */
async function openProverPage() {
  const root = await mkdtemp(join(tmpdir(), 'countersign-prover-page-'));
  onTestFinished(() => rm(root, { recursive: true }));
  await cp(built, join(root, 'public/circuits/zenet'), { recursive: true });
  await writeFile(
    join(root, 'index.html'),
    `<script type="module">
      import { loadBrowserProver } from ${JSON.stringify(join(PACKAGE_ROOT, 'src/proving/index.ts'))};
      Object.assign(globalThis, { loadBrowserProver });
    </script>`,
  );
  await runVite('The page', { root, configFile: false, worker: { format: 'es' } });
  const server = await preview({ root, configFile: false, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

test("in a page, a proof or a table's keys fail if a thread crashes, and then work", async () => {
  const page = await openProverPage();
  const uncaught = [];
  page.on('pageerror', (error) => uncaught.push(error));
  const prover = await page.evaluateHandle((game) => globalThis.loadBrowserProver(game), {
    name: 'zenet',
    circuits,
  });
  const worker = page.workers().find((each) => each.url().includes('prover-worker'));
  const proves = (handle) =>
    handle.evaluate(async (own, { claim, witness }) => own.verify(claim, await own.prove(claim, witness)), {
      claim,
      witness,
    });

  await worker.evaluate(trapNextTask);
  await expect(proves(prover)).rejects.toThrow(new RegExp(`${FAILURE}.*memory access out of bounds`));
  expect(await proves(prover)).toBe(true);

  const chain = await (await loadProver(circuits, built)).ceremony.contribute();
  const deltas = deltasOf(chain);
  const keys = withDeltas([bytesToHex(await readFile(join(built, 'move.vkey')))], deltas);
  const table = { names: { deltas, keyHashes: keys.map((key) => keccak256(key)) }, chain };
  const loadTable = () => prover.evaluateHandle((own, { names, chain }) => own.withKeys(names, chain), table);
  await worker.evaluate(trapNextTask);
  await expect(loadTable()).rejects.toThrow(FAILURE);
  expect(await proves(await loadTable())).toBe(true);
  expect(uncaught).toEqual([]);
});
