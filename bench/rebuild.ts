import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { PACKAGE_ROOT } from '../cli/files/package-paths.ts';
import { compileSolidity } from '../src/compiler/index.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { type Benchmark, type Measurement, median } from './benchmark.ts';
import { builtCommand, untilReady } from './built-command.ts';
import { inScratchFolder } from './scratch-folder.ts';

/** An author needs at least this long to look at the page and make the next edit. */
const TYPING_MS = 3000;
const FLOOR_SAMPLES = 2;

interface Subject {
  name: string;
  saves: number;
  atMost?: number;
  create(folder: string, command: string): void;
}

/** A word that no cache has seen. */
const newWord = (): string => `x${randomBytes(4).toString('hex')}`;

const untilGameShows = (page: Page): Promise<void> => page.locator('.split-button').waitFor();

/** Renames a refusal, which changes the referee, and waits until the front page has loaded again and offers the game. */
async function timeSave(folder: string, page: Page): Promise<number> {
  const [rules, word] = [join(folder, 'rules.ts'), newWord()];
  const changed = readFileSync(rules, 'utf8').replace(/refuse\('[^']+'\)/, `refuse('${word}')`);
  const reloaded = page.waitForEvent('load');
  const start = performance.now();
  writeFileSync(rules, changed);
  await reloaded;
  await untilGameShows(page);
  const elapsed = performance.now() - start;
  if (!solidityOf(folder).includes(word)) throw new Error('The page loaded before its referee was built.');
  return elapsed;
}

const solidityOf = (folder: string): string =>
  readFileSync(join(folder, 'build/referee/Referee.sol'), 'utf8');

async function timeSaves(command: string, folder: string, saves: number): Promise<number[]> {
  const args = [command, 'serve', '--game', '.', '--port', '0', '--json'];
  const server = spawn(process.execPath, args, { cwd: folder, stdio: ['ignore', 'pipe', 'ignore'] });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(JSON.parse(await untilReady(server)).url);
    await untilGameShows(page);
    const samples: number[] = [];
    while (samples.length < saves) {
      // The odd part keeps the saves out of step with whatever polls.
      await sleep(TYPING_MS + 500 * Math.random());
      samples.push(await timeSave(folder, page));
    }
    return samples;
  } finally {
    server.kill();
    await Promise.all([once(server, 'exit'), browser.close()]);
  }
}

/** solc alone on the same Solidity, once it is loaded and has run. */
async function timeSolc(source: string): Promise<number> {
  const samples: number[] = [];
  while (samples.length <= FLOOR_SAMPLES) {
    const start = performance.now();
    await compileSolidity({ 'Referee.sol': `${source}// ${newWord()}` });
    samples.push(performance.now() - start);
  }
  return Math.min(...samples);
}

/** From saving a rule to the new page, under `countersign serve --game`. */
function rebuilding({ name, saves, atMost, create }: Subject): Benchmark {
  async function measureIn(root: string): Promise<Measurement> {
    const [command, folder] = [await builtCommand(), join(root, 'game')];
    create(folder, command);
    const samplesMs = await timeSaves(command, folder, saves);
    const [saveMs, floorMs] = [median(samplesMs), await timeSolc(solidityOf(folder))];
    return {
      fields: { saveMs, samplesMs, floorMs, floorSamples: FLOOR_SAMPLES },
      figures: [
        {
          label: `A saved rule of ${name} to the new page`,
          samples: saves,
          value: saveMs,
          unit: 'ms',
          atMost,
        },
        {
          label: `The same, against a warm solc (best of ${FLOOR_SAMPLES})`,
          value: saveMs / floorMs,
          unit: '×',
        },
      ],
    };
  }
  return { measure: () => inScratchFolder(measureIn) };
}

function example(name: string): Subject {
  const filter = (path: string): boolean => basename(path) !== 'build';
  const source = join(PACKAGE_ROOT, 'examples', name);
  return { name, saves: 3, create: (folder) => cpSync(source, folder, { recursive: true, filter }) };
}

export const newGame: Benchmark = rebuilding({
  name: 'a new game',
  saves: 5,
  atMost: 1750,
  create: (folder, command) => execFileSync(process.execPath, [command, 'new', folder]),
});
export const chess: Benchmark = rebuilding(example('chess'));
export const liarsDice: Benchmark = rebuilding(example('liars-dice'));
