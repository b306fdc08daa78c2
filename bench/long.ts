import { join } from 'node:path';
import type { Player } from '../test/support/page.ts';
import { type Figure, FLAT, type Measurement, median, medians } from './benchmark.ts';
import { seatFileAt } from './endless/seat-file.ts';
import { pause, randomTarget, timeClick, until } from './pages/in-page.ts';
import { type Site, timeReload, withSite } from './pages/site.ts';

const [EARLY, LATE] = [50, 5000];
const MOVES_A_ROUND = 5;

/** Runs in a page: times some moves, and each durable transaction in them. */
async function timeMoves(count: number): Promise<{ moves: number[]; writes: number[] }> {
  const [moves, writes]: number[][] = [[], []];
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (stores, mode, options) {
    const start = performance.now();
    const begun = transaction.call(this, stores, mode, options);
    if (options?.durability === 'strict')
      begun.addEventListener('complete', () => writes.push(performance.now() - start));
    return begun;
  };
  while (moves.length < count) {
    await pause(50);
    moves.push(await timeClick(await until(randomTarget)));
  }
  return { moves, writes };
}

async function sitAt({ arrive, server }: Site, turn: number): Promise<Player> {
  const player = await arrive('Ann');
  const buffer = await seatFileAt(turn, server.manifest);
  await player.visit('games');
  await player.page
    .getByLabel('Take over a seat from a file')
    .setInputFiles({ name: 'game.seat', mimeType: 'application/octet-stream', buffer });
  await player.page.locator(`[data-turn="${turn}"]`).waitFor();
  return player;
}

async function timeTurn({ page }: Player): Promise<number[]> {
  const reload = await timeReload(page, '[data-legal]');
  const { moves, writes } = await page.evaluate(timeMoves, MOVES_A_ROUND);
  return [median(moves), median(writes), reload];
}

/** The same hot-seat game in the real page, early and late, in turns. */
export function measure(): Promise<Measurement> {
  return withSite(
    async (site) => {
      const [early, late] = [await sitAt(site, EARLY), await sitAt(site, LATE)];
      const fields = await medians({ rounds: 9, seconds: 14 }, async () => {
        const [earlyMoveMs, earlyWriteMs, earlyReloadMs] = await timeTurn(early);
        const [lateMoveMs, lateWriteMs, lateReloadMs] = await timeTurn(late);
        return { earlyMoveMs, lateMoveMs, earlyWriteMs, lateWriteMs, earlyReloadMs, lateReloadMs };
      });
      const figures = (['Move', 'Write', 'Reload'] as const).map(
        (what): Figure => ({
          label: `A ${what.toLowerCase()} at turn 5,000, against turn 50`,
          value: fields[`late${what}Ms`] / fields[`early${what}Ms`],
          unit: '×',
          atMost: FLAT,
        }),
      );
      figures.push({ label: 'A reload at turn 5,000', value: fields.lateReloadMs, unit: 'ms' });
      return { fields, figures };
    },
    [join(import.meta.dirname, 'endless')],
  );
}
