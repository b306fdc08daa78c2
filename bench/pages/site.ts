import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { launchChromium, launchProfile } from '../../test/support/chromium.ts';
import { Player, PROFILE, type TableChoices } from '../../test/support/page.ts';
import { startServer, type TestServer } from '../../test/support/server.ts';
import { installInPage, select, until } from './in-page.ts';

export interface Site {
  readonly server: TestServer;
  readonly browser: Browser;
  /** A person with an off-the-record profile in that browser. Chromium keeps its storage in memory. */
  arrive(name: string, options?: BrowserContextOptions): Promise<Player>;
  /** A person with a browser of their own, whose storage is on disk. */
  arriveWithDisk(name: string): Promise<Player>;
}

/** Runs `use` with the real server, the built page and Chromium. */
export async function withSite<Result>(
  use: (site: Site) => Promise<Result>,
  games?: string[],
): Promise<Result> {
  const [server, browser] = await Promise.all([startServer({ games }), launchChromium()]);
  const profiles: BrowserContext[] = [];
  async function admit(profile: BrowserContext, name: string): Promise<Player> {
    profiles.push(profile);
    await installInPage(profile);
    return Player.inProfile(profile, server.url, name);
  }
  try {
    return await use({
      server,
      browser,
      arrive: async (name, options) => admit(await browser.newContext({ ...PROFILE, ...options }), name),
      arriveWithDisk: async (name) => admit(await launchProfile(PROFILE), name),
    });
  } finally {
    await Promise.all(profiles.map((profile) => profile.close()));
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
