import type { Browser, Page } from 'playwright-core';
import type { TableChoices } from '../test/support/page.ts';
import type { Figure, Measurement } from './benchmark.ts';
import { planAtRandom, worldOfFour } from './pages/empires.ts';
import { isOver, legalTargets, pause, randomTarget, select, timeClick, until } from './pages/in-page.ts';
import { type Site, withSite } from './pages/site.ts';

const PLAY_MS = 5000;
const HARD_BOT = 'Hard bot';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds. */
  dur?: number;
  args: { name?: string };
}

interface Scene {
  readonly label: string;
  readonly table: TableChoices;
  /** Plays up to the part of the game that is measured. */
  prepare?(page: Page): Promise<void>;
  move(page: Page): Promise<unknown>;
}

/** Runs in a page. In Zenet it moves a hidden piece where it can, since that takes a proof, or hurries to hide one. */
async function move(thinkMs: number): Promise<void> {
  await until(() => randomTarget() || isOver());
  await pause(thinkMs);
  if (isOver()) return;
  const saying = (words: RegExp): HTMLElement | undefined =>
    legalTargets().find(({ ariaLabel }) => words.test(ariaLabel ?? ''));
  const hidden = saying(/your hidden piece/) ?? saying(/move to 15/) ?? saying(/move to 1[1-4]/);
  await timeClick(hidden ?? randomTarget());
}

async function playUntilHidden(page: Page): Promise<void> {
  while (!(await page.evaluate(() => isOver() || select('[aria-label*="your hidden piece"]') !== null)))
    await page.evaluate(move, 0);
}

async function playRound(page: Page): Promise<void> {
  await (await page.evaluateHandle(planAtRandom, 60)).evaluate(timeClick, 3);
  await page.waitForTimeout(1500);
}

const moveAtLeisure = (page: Page): Promise<void> => page.evaluate(move, 300);

const SCENES: Record<string, Scene> = {
  reversi: { label: 'Reversi', table: { against: [HARD_BOT] }, move: moveAtLeisure },
  zenet: {
    label: 'Zenet',
    table: { game: 'zenet', against: [HARD_BOT] },
    prepare: playUntilHidden,
    move: moveAtLeisure,
  },
  empires: { label: 'Invisible Empires', table: worldOfFour(true, HARD_BOT), move: playRound },
};

/** The longest task on a page's main thread, in milliseconds, by Chromium's own trace. */
async function longestTask(browser: Browser, page: Page, play: () => Promise<void>): Promise<number> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await play();
  const events: TraceEvent[] = JSON.parse(`${await browser.stopTracing()}`).traceEvents;
  const threadOf = ({ pid, tid }: TraceEvent): string => `${pid}/${tid}`;
  const mains = new Set(events.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = events.filter((event) => event.name === 'RunTask' && mains.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace holds no task of the page.');
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}

async function timeScene({ arrive, browser }: Site, scene: Scene): Promise<number> {
  const player = await arrive('Ann', { reducedMotion: scene.prepare ? 'reduce' : 'no-preference' });
  const { page } = player;
  await player.setTable(scene.table);
  if (scene.prepare) {
    await scene.prepare(page);
    await page.emulateMedia({ reducedMotion: 'no-preference' });
    await page.reload();
  }
  await player.legal.first().waitFor();
  return longestTask(browser, page, async () => {
    for (const end = performance.now() + PLAY_MS; performance.now() < end; ) await scene.move(page);
  }).finally(() => player.leave());
}

/** Each game against its best bots, with animations on. */
export function measure(): Promise<Measurement> {
  return withSite(async (site) => {
    const longestTaskMs: Record<string, number> = {};
    const figures: Figure[] = [];
    for (const [name, scene] of Object.entries(SCENES)) {
      const value = await timeScene(site, scene);
      longestTaskMs[name] = value;
      figures.push({
        label: `${scene.label}, longest main-thread task`,
        value,
        unit: 'ms',
        samples: 1,
        atMost: 50,
      });
    }
    return { fields: { longestTaskMs }, figures };
  });
}
