import { setTimeout as sleep } from 'node:timers/promises';
import { findGame } from '../cli/load-game.ts';
import zenet from '../games/zenet/rules.ts';
import { compileGameCircuit } from '../src/proving/compile-circuits.ts';
import { launchChromium } from '../test/support/chromium.ts';
import { Player } from '../test/support/page.ts';
import { startServer } from '../test/support/server.ts';
import { type Measurement, percentile } from './benchmark.ts';
import { autoplay, type TimedMove } from './prove/autoplay.ts';
import { openStock } from './prove/stock.ts';

/** No round starts later than this after the start of the process, once there is a sample of each kind. */
const LAST_ROUND_MS = 32_000;
const MAX_ROUNDS = 12;
const PLAY_MS = 5000;
/** Lets the pages finish proving ahead, so that the yardstick has the processor to itself. */
const SETTLE_MS = 600;
const STOCK_RUNS = 3;

async function startGame([host, guest]: Player[]): Promise<void> {
  await guest.join(await host.host({ game: zenet.name }));
  await Promise.all([host.reaches('playing'), guest.reaches('playing')]);
}

async function countConstraints(): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  for (const name of Object.keys(zenet.circuits)) {
    counts[name] = (await compileGameCircuit(findGame(zenet.name).folder, zenet.circuits, name)).constraints;
  }
  return counts;
}

/** Hidden moves in the real page, between two browser contexts over WebRTC, in turns with stock snarkjs. */
export async function measure(): Promise<Measurement> {
  const [server, browser] = await Promise.all([startServer(), launchChromium()]);
  const moves: TimedMove[] = [];
  const stock: number[] = [];
  const timesOf = (thinks: boolean): number[] =>
    moves.filter(({ thinkMs }) => thinkMs > 0 === thinks).map(({ ms }) => ms);
  try {
    const players = await Promise.all(['Ann', 'Ben'].map((name) => Player.arrive(browser, server.url, name)));
    // tsx wraps named functions in this, and `autoplay` reaches the page as text.
    for (const { page } of players) await page.addInitScript('globalThis.__name = (target) => target');
    const [timeStock] = await Promise.all([openStock(browser, server.url), startGame(players)]);
    const wantsMore = (): boolean => performance.now() < LAST_ROUND_MS || timesOf(true).length === 0;
    for (let round = 0; round < MAX_ROUNDS && wantsMore(); round++) {
      if ((await players[0].status.getAttribute('data-phase')) !== 'playing') await startGame(players);
      moves.push(...(await Promise.all(players.map(({ page }) => page.evaluate(autoplay, PLAY_MS)))).flat());
      await sleep(SETTLE_MS);
      for (let run = 0; run < STOCK_RUNS; run++) stock.push(await timeStock());
    }
  } finally {
    await browser.close();
    await server.stop();
  }
  if (timesOf(true).length === 0) throw new Error('No hidden piece moved; run the benchmark again.');
  const [moveP50Ms, instantP50Ms, stockMs] = [timesOf(true), timesOf(false), stock].map((times) =>
    percentile(times, 0.5),
  );
  return {
    fields: { moveP50Ms, instantP50Ms, stockMs, constraints: await countConstraints(), moves: moves.length },
    figures: [
      { label: 'A hidden move, after a second to think', value: moveP50Ms, unit: 'ms' },
      { label: 'The same, against stock snarkjs', value: moveP50Ms / stockMs, unit: '×', atMost: 0.25 },
      { label: 'A hidden move, with no time to think', value: instantP50Ms, unit: 'ms' },
      { label: 'The same, against stock snarkjs', value: instantP50Ms / stockMs, unit: '×', atMost: 0.75 },
    ],
  };
}
