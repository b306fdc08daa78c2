import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium } from '../../test/support/chromium.ts';
import { Player, type TableChoices } from '../../test/support/page.ts';
import { startServer, type TestServer } from '../../test/support/server.ts';
import { installInPage, select, until } from './in-page.ts';

export interface Site {
  readonly server: TestServer;
  readonly browser: Browser;
  /** A person with a browser profile of their own. */
  arrive(name: string, options?: BrowserContextOptions): Promise<Player>;
}

/** Runs `use` with the real server, the built page and Chromium. */
export async function withSite<Result>(
  use: (site: Site) => Promise<Result>,
  games?: string[],
): Promise<Result> {
  const [server, browser] = await Promise.all([startServer({ games }), launchChromium()]);
  async function arrive(name: string, options?: BrowserContextOptions): Promise<Player> {
    const player = await Player.arrive(browser, server.url, name, options);
    await installInPage(player.page.context());
    return player;
  }
  try {
    return await use({ server, browser, arrive });
  } finally {
    await browser.close();
    await server.stop();
  }
}

/** The first player hosts a table, and the others join by its link. */
export async function seatAll([host, ...guests]: Player[], choices?: TableChoices): Promise<void> {
  const link = await host.host(choices);
  await Promise.all(guests.map((guest) => guest.join(link)));
  await Promise.all([host, ...guests].map((player) => player.reaches('playing')));
}

/** Whether a benchmark may start more work, and still end within its 45 seconds. */
export function hasTime(latestSecond: number): boolean {
  return performance.now() < 1000 * latestSecond;
}

/** Milliseconds from the start of a reload until the page holds this. */
export async function timeReload(page: Page, selector: string): Promise<number> {
  await page.reload({ waitUntil: 'commit' });
  return page.evaluate((wanted) => until(() => select(wanted)).then(() => performance.now()), selector);
}
