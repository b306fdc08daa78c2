import { setTimeout as sleep } from 'node:timers/promises';
import { builtCircuits } from '../cli/build/circuits.ts';
import { findGame } from '../cli/games/load-game.ts';
import zenet from '../games/zenet/rules.ts';
import { type Measurement, median } from './benchmark.ts';
import { hasTime, seatAll, withSite } from './pages/site.ts';
import { autoplay, type TimedMove } from './prove/autoplay.ts';
import { openStock } from './prove/stock.ts';

const MAX_ROUNDS = 12;
const PLAY_MS = 5000;
/** Lets the pages finish proving ahead, so that the yardstick has the processor to itself. */
const SETTLE_MS = 600;
const STOCK_RUNS = 3;

function countConstraints(): Record<string, number> {
  return Object.fromEntries(
    builtCircuits(findGame(zenet.name)).map(({ name, constraints }) => [name, constraints]),
  );
}

/** Hidden moves in the real page, between two browsers with storage on disk, in turns with stock snarkjs. */
export async function measure(): Promise<Measurement> {
  const moves: TimedMove[] = [];
  const stock: number[] = [];
  const timesOf = (thinks: boolean): number[] =>
    moves.filter(({ thinkMs }) => thinkMs > 0 === thinks).map(({ ms }) => ms);
  await withSite(async ({ arriveWithDisk, browser, server }) => {
    const players = await Promise.all(['Ann', 'Ben'].map((name) => arriveWithDisk(name)));
    const startGame = (): Promise<void> => seatAll(players, { game: zenet.name });
    const [timeStock] = await Promise.all([openStock(browser, server.url), startGame()]);
    const wantsMore = (): boolean => hasTime(32) || timesOf(true).length === 0;
    for (let round = 0; round < MAX_ROUNDS && wantsMore(); round++) {
      if ((await players[0].status.getAttribute('data-phase')) !== 'playing') await startGame();
      moves.push(...(await Promise.all(players.map(({ page }) => page.evaluate(autoplay, PLAY_MS)))).flat());
      await sleep(SETTLE_MS);
      for (let run = 0; run < STOCK_RUNS; run++) stock.push(await timeStock());
    }
  });
  if (timesOf(true).length === 0) throw new Error('No hidden piece moved; run the benchmark again.');
  const [moveP50Ms, instantP50Ms, stockMs] = [timesOf(true), timesOf(false), stock].map(median);
  const samples = { move: timesOf(true).length, instant: timesOf(false).length, stock: stock.length };
  return {
    fields: { moveP50Ms, instantP50Ms, stockMs, constraints: countConstraints(), samples },
    figures: [
      {
        label: 'A proof made and checked by stock snarkjs',
        value: stockMs,
        unit: 'ms',
        samples: samples.stock,
      },
      {
        label: 'A hidden move, after a second to think',
        value: moveP50Ms,
        unit: 'ms',
        samples: samples.move,
      },
      { label: 'The same, against stock snarkjs', value: moveP50Ms / stockMs, unit: '×', atMost: 0.25 },
      {
        label: 'A hidden move, with no time to think',
        value: instantP50Ms,
        unit: 'ms',
        samples: samples.instant,
      },
      { label: 'The same, against stock snarkjs', value: instantP50Ms / stockMs, unit: '×', atMost: 0.75 },
    ],
  };
}
