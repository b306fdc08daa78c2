import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { PHONE, type Player, type TableChoices } from '../test/support/page.ts';
import { type Figure, type Measurement, median } from './benchmark.ts';
import { startBareSite } from './pages/bare-site.ts';
import { buttonNamed, randomTarget, until } from './pages/in-page.ts';
import { hasTime, type Site, withSite } from './pages/site.ts';

declare const takesMove: Promise<number>;

const CPU_SLOWDOWN = 4;
const BYTES_PER_SECOND = 10e6 / 8;
const ROUND_TRIP_MS = 80;
/** Time for a new profile's processes to start. */
const SETTLE_MS = 300;
const ROUNDS = 3;

type Table = Required<Pick<TableChoices, 'game' | 'pick'>> & { title: string; atMost: number };

/** The host takes the second seat, so that the first move is the guest's. */
const TABLES: Table[] = [
  { game: 'reversi', title: 'Reversi', pick: { 'You play': 'White' }, atMost: 3 },
  { game: 'zenet', title: 'Zenet', pick: { 'You play': 'Spools' }, atMost: 6 },
  { game: 'empires', title: 'Invisible Empires', pick: { Players: '2' }, atMost: 6 },
];

interface Visit {
  firstMoveMs: number;
  bytes: number;
  floorMs: number;
}

async function asSlowPhone<Result>(
  { arrive }: Site,
  visit: (page: Page) => Promise<Result>,
): Promise<Result> {
  const guest = await arrive('Ben', { ...PHONE, serviceWorkers: 'allow' });
  const devtools = await guest.page.context().newCDPSession(guest.page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: ROUND_TRIP_MS,
    downloadThroughput: BYTES_PER_SECOND,
    uploadThroughput: BYTES_PER_SECOND,
    connectionType: 'cellular4g',
  });
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN });
  await sleep(SETTLE_MS);
  return visit(guest.page).finally(() => guest.leave());
}

/** Runs in the guest's page. It accepts at once, and gives the time at which the board takes a move. */
async function acceptAndWait(): Promise<number> {
  (await until(() => buttonNamed('Accept and play'))).click();
  await until(randomTarget, 40_000);
  return performance.now();
}

async function openLink(page: Page, link: string): Promise<Omit<Visit, 'floorMs'>> {
  const downloads: Promise<{ responseHeadersSize: number; responseBodySize: number }>[] = [];
  page.context().on('requestfinished', (request) => downloads.push(request.sizes()));
  await page.addInitScript(`globalThis.takesMove = Promise.resolve().then(${acceptAndWait})`);
  await page.goto(link, { waitUntil: 'commit' });
  const firstMoveMs = await page.evaluate(() => takesMove);
  const sizes = await Promise.all(downloads);
  const bytes = sizes.reduce((sum, size) => sum + size.responseHeadersSize + size.responseBodySize, 0);
  return { firstMoveMs, bytes };
}

async function invite(host: Player, { game, pick }: Table): Promise<string> {
  const link = await host.host({ game, pick: { ...pick, Stake: '1 ETH' } });
  // The host contributes to the keys while its link is on its way.
  if (game !== 'reversi') await host.sees('a part from 1 of 2 seats');
  return link;
}

function figuresOf(
  { title, atMost }: Table,
  { firstMoveMs, bytes, floorMs }: Visit,
  samples: number,
): Figure[] {
  return [
    {
      label: `${title}, from a staked link to the first move (store in memory)`,
      value: firstMoveMs,
      unit: 'ms',
      samples,
    },
    { label: 'The same, against a bare simple-peer page', value: firstMoveMs / floorMs, unit: '×', atMost },
    { label: 'Downloaded until then', value: bytes / 1000, unit: 'kB' },
  ];
}

/** A guest on a slow phone, who has never seen the site, opens a staked link; in turns with a bare simple-peer page. */
export function measure(): Promise<Measurement> {
  return withSite(async (site) => {
    const bare = await startBareSite();
    async function visit(table: Table): Promise<Visit> {
      const host = await site.arrive('Ann');
      const link = await invite(host, table);
      const visited = await asSlowPhone(site, (page) => openLink(page, link));
      await host.page.goto('about:blank');
      const floorMs = await asSlowPhone(site, (page) => bare.connect([host.page, page]));
      await host.leave();
      return { ...visited, floorMs };
    }
    const rounds: Visit[][] = [];
    const roundSeconds = (): number => performance.now() / 1000 / rounds.length;
    do {
      const round: Visit[] = [];
      for (const table of TABLES) round.push(await visit(table));
      rounds.push(round);
    } while (rounds.length < ROUNDS && hasTime(43 - roundSeconds()));
    bare.stop();
    const floorMs = median(rounds.flat().map((visited) => visited.floorMs));
    const visits = TABLES.map((_, at) => ({
      firstMoveMs: median(rounds.map((round) => round[at].firstMoveMs)),
      bytes: median(rounds.map((round) => round[at].bytes)),
      floorMs,
    }));
    return {
      fields: { ...Object.fromEntries(TABLES.map(({ game }, at) => [game, visits[at]])), floorMs },
      figures: TABLES.flatMap((table, at) => figuresOf(table, visits[at], rounds.length)),
    };
  });
}
