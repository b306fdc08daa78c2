import type { CDPSession } from 'playwright-core';
import { FLAT, type Measurement } from './benchmark.ts';
import { buttonNamed, shownTurn, until } from './pages/in-page.ts';
import { HOT_SEAT, playShortGame } from './pages/short-game.ts';
import { hasTime, withSite } from './pages/site.ts';

const GAMES = 100;
/** By then the page has loaded and compiled its code. */
const WARM_GAMES = 20;

async function rematch(): Promise<void> {
  (await until(() => buttonNamed('Rematch'))).click();
  await until(() => shownTurn() === 0);
}

/** What the page still holds after a garbage collection. */
async function retained(inspector: CDPSession): Promise<{ megabytes: number; nodes: number }> {
  for (let pass = 0; pass < 2; pass++) await inspector.send('HeapProfiler.collectGarbage');
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await inspector.send('Runtime.getHeapUsage');
  const { nodes } = await inspector.send('Memory.getDOMCounters');
  return { megabytes: (usedSize + embedderHeapUsedSize + backingStorageSize) / 1e6, nodes };
}

/** One page plays game after game by its Rematch button. A slow machine stops short of 100. */
export function measure(): Promise<Measurement> {
  return withSite(async ({ arrive }) => {
    const player = await arrive('Ann');
    const { page } = player;
    const inspector = await page.context().newCDPSession(page);
    await player.setTable(HOT_SEAT);
    let games = 0;
    async function playUpTo(last: number): ReturnType<typeof retained> {
      for (; games < last && hasTime(41); games++) {
        if (games > 0) await page.evaluate(rematch);
        await page.evaluate(playShortGame);
      }
      return retained(inspector);
    }
    const [warm, last] = [await playUpTo(WARM_GAMES), await playUpTo(GAMES)];
    const against = `against ${WARM_GAMES} games`;
    return {
      fields: { games, warm, last },
      figures: [
        { label: 'Games played in one page', value: games, unit: '', atLeast: GAMES },
        { label: 'Its memory after them', value: last.megabytes, unit: 'MB' },
        { label: `The same, ${against}`, value: last.megabytes / warm.megabytes, unit: '×', atMost: FLAT },
        { label: `Its DOM nodes, ${against}`, value: last.nodes / warm.nodes, unit: '×', atMost: FLAT },
      ],
    };
  });
}
