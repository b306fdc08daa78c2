import { join } from 'node:path';
import type { Player } from '../test/support/page.ts';
import { type Figure, FLAT, type Measurement, median, medians } from './benchmark.ts';
import { seatFileAt } from './endless/seat-file.ts';
import { pause, randomTarget, type TimedClick, timeClick, until } from './pages/in-page.ts';
import { type Site, timeReload, withSite } from './pages/site.ts';

const [EARLY, LATE] = [50, 5000];
const MOVES_A_ROUND = 5;

async function timeMoves(count: number): Promise<TimedClick[]> {
  const moves: TimedClick[] = [];
  while (moves.length < count) {
    await pause(40);
    moves.push(await timeClick(await until(randomTarget)));
  }
  return moves;
}

async function sitAt({ arriveWithDisk, server }: Site, turn: number): Promise<Player> {
  const player = await arriveWithDisk('Ann');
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
  const moves = await page.evaluate(timeMoves, MOVES_A_ROUND);
  return [median(moves.map(({ shown }) => shown)), median(moves.flatMap(({ writes }) => writes)), reload];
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
          samples: fields.samples,
          atMost: FLAT,
        }),
      );
      figures.push({
        label: 'A reload at turn 5,000',
        value: fields.lateReloadMs,
        unit: 'ms',
        samples: fields.samples,
      });
      return { fields, figures };
    },
    [join(import.meta.dirname, 'endless')],
  );
}
