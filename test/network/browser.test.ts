import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { NO_CONTRACTS } from '../client/platform.ts';
import { useRelay } from '../client/relay.ts';
import { PROMISED } from '../store/exercise.ts';
import { launchChromium } from '../support/chromium.ts';

const relay = useRelay();
const outDir = mkdtempSync(join(tmpdir(), 'countersign-harness-'));
const errors = [];
let pages;
let browser;

beforeAll(async () => {
  const config = {
    root: join(import.meta.dirname, 'page'),
    configFile: false,
    logLevel: 'error',
    build: { outDir },
  };
  await build(config);
  pages = await preview({ ...config, preview: { host: '127.0.0.1', port: 0, allowedHosts: true } });
  // Under another name loopback is not a secure context, like a host on a LAN.
  browser = await launchChromium({ args: ['--host-resolver-rules=MAP lan.test 127.0.0.1'] });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await browser.close();
  await pages.close();
  rmSync(outDir, { recursive: true });
});

async function openTab(context?) {
  const page = await (context ?? (await browser.newContext())).newPage();
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(pages.resolvedUrls.local[0].replace('127.0.0.1', 'lan.test'));
  return page;
}

const soon = (page, read, argument?) => expect.poll(() => page.evaluate(read, argument));

test('three seats form a mesh, outlive the relay, forward round a cut link, and go back to direct', async () => {
  const tabs = await Promise.all([openTab(), openTab(), openTab()]);
  const [ann, ben] = tabs;
  expect(await ann.evaluate(() => [crypto.subtle, navigator.locks, crypto.randomUUID])).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
  const secret = [...randomBytes(16)];
  const keys = await Promise.all(
    tabs.map((tab) => tab.evaluate((given) => enter(...given), [relay.server.url, secret])),
  );
  const routesAt = (tab) =>
    soon(
      tab,
      (all) => all.flatMap((key) => (key === member.key ? [] : member.room.routeTo(key))).join(),
      keys,
    );
  async function expectDelivery(length) {
    await ann.evaluate(
      ([size, key]) =>
        member.room.send(
          Uint8Array.from({ length: size }, (_, index) => index % 251),
          key,
        ),
      [length, keys[1]],
    );
    const latest = () =>
      member.received
        .slice(-1)
        .map(({ bytes, from }) => [bytes.length, bytes.every((byte, index) => byte === index % 251), from]);
    await soon(ben, latest).toEqual([[length, true, keys[0]]]);
  }

  await routesAt(ann).toBe('relay,relay');
  expect(await ann.evaluate(() => links.length)).toBe(0);
  for (const tab of [ann, ben]) await tab.evaluate((pair) => member.room.bind(pair), keys);
  await routesAt(ann).toBe('direct,relay');
  // Not the first link, since a slow attempt is replaced.
  const toBen = await ann.evaluate(() => links.length - 1);
  await tabs[2].evaluate((all) => member.room.bind(all), keys);
  for (const tab of tabs) await routesAt(tab).toBe('direct,direct');

  await relay.stop();
  await soon(ann, () => member.room.isConnected).toBe(false);
  await expectDelivery(1_000_000);

  await ann.evaluate(
    ([link, key]) => {
      window.isWebRtcBlocked = true;
      links[link].destroy();
      member.room.send(Uint8Array.of(0), key);
    },
    [toBen, keys[1]],
  );
  await routesAt(ann).toBe('forwarded,direct');
  await expectDelivery(200_000);

  await ann.evaluate(() => (window.isWebRtcBlocked = false));
  await routesAt(ann).toBe('direct,direct');
  await relay.start();
  await soon(ann, () => member.room.isConnected).toBe(true);
  await expectDelivery(3);
});

test('two browsers with no server play by copy and paste, and again after a reload', async () => {
  const [ann, ben] = await Promise.all([openTab(), openTab()]);
  const start = (tab) => tab.evaluate((manifest) => startClient(manifest), NO_CONTRACTS);
  const textOf = (tab) => tab.evaluate(async () => (await table.until(({ paste }) => Boolean(paste))).paste);
  async function exchange() {
    await ben.evaluate(
      async (invitation) => {
        window.table = await client.open(invitation);
      },
      await textOf(ann),
    );
    await ann.evaluate((reply) => table.answer(reply), await textOf(ben));
  }
  const playRound = (tab) =>
    tab.evaluate(async () => {
      await table.until(({ phase }) => phase === 'playing');
      await table.sessions[0].until(({ canChoose }) => canChoose);
      await table.sessions[0].play({ named: 5 });
    });
  await Promise.all([start(ann), start(ben)]);
  await ann.evaluate(async () => {
    window.table = await client.host({
      game: 'dice',
      options: { rounds: 2 },
      seats: ['me', 'open'],
      name: 'Ann',
      pasted: true,
    });
  });
  await exchange();
  await ben.evaluate(() => table.until(({ phase }) => phase === 'invited').then(() => table.accept('Ben')));
  await Promise.all([playRound(ann), playRound(ben)]);
  await soon(ben, () => table.sessions[0].view.turn).toBe(3);
  await ben.reload();
  await start(ben);
  await exchange();
  await Promise.all([playRound(ann), playRound(ben)]);
  await soon(ben, () => [table.state.status, table.sessions[0].view.routes]).toEqual([
    'finished',
    ['direct', 'local'],
  ]);
});

test('IndexedDB keeps what a store promises', async () => {
  const tab = await openTab();
  expect(
    await tab.evaluate(async () => exercise(await openBrowserStore(), await openBrowserStore())),
  ).toEqual(PROMISED);
});

test('a game passes between tabs: not while held, by force, to a reload, and from a guard', async () => {
  const first = await openTab();
  const second = await openTab(first.context());
  const take = (tab, claim) =>
    tab.evaluate(async (how) => {
      window.store ??= await openBrowserStore();
      return codeOf(async () => {
        window.lease = await store.lease(idOf(1), how);
        lease.onLost = () => (window.isLost = true);
      });
    }, claim);
  await first.evaluate(async () =>
    (await (await openBrowserStore()).create(recordOf(1), summaryOf(1))).release(),
  );
  expect([await take(first, 'ask'), await take(second, 'ask'), await take(second, 'force')]).toEqual([
    'done',
    'elsewhere',
    'done',
  ]);
  await soon(first, () => window.isLost).toBe(true);
  await second.reload();
  // The page has noted that it left, so nobody is asked or waited for.
  expect(await second.evaluate(() => Object.values(localStorage))).toEqual(['3']);
  expect(await take(second, 'background')).toBe('done');
  await second.evaluate(() => (lease.yields = true));
  expect([await take(first, 'background'), await take(first, 'ask')]).toEqual(['elsewhere', 'done']);
});

test('of two tabs that want a free game at once, a guard never takes it from a player', async () => {
  const player = await openTab();
  const guard = await openTab(player.context());
  const GAMES = 60;
  await player.evaluate(async (count) => {
    window.store = await openBrowserStore();
    for (let game = 1; game <= count; game++)
      await (await store.create(recordOf(game), summaryOf(game))).release();
  }, GAMES);
  await guard.evaluate(async () => {
    window.store = await openBrowserStore();
  });
  const takeAll = (tab, mode) =>
    tab.evaluate(
      async ([count, how]) => {
        const take = (_, index) =>
          store.lease(idOf(index + 1), how).then(
            (lease) => Object.assign(lease, { yields: how === 'background' }),
            () => undefined,
          );
        window.leases = await Promise.all(Array.from({ length: count }, take));
      },
      [GAMES, mode],
    );
  await Promise.all([takeAll(player, 'ask'), takeAll(guard, 'background')]);
  const writes = await player.evaluate(() =>
    Promise.all(
      leases.map((lease, index) => codeOf(() => lease.save(recordOf(index + 1), summaryOf(index + 1)))),
    ),
  );
  expect(writes).toEqual(Array(GAMES).fill('done'));
});

test('with storage full, a write fails by name and stores nothing', async () => {
  const tab = await openTab();
  const devtools = await tab.context().newCDPSession(tab);
  await devtools.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(tab.url()).origin,
    quotaSize: 200_000,
  });
  const outcome = await tab.evaluate(async () => {
    const lease = await (await openBrowserStore()).create(recordOf(1), summaryOf(1));
    const seat = await lease.seat({ seat: 0 });
    await seat.commit(writeOf(1));
    const entries = Array.from({ length: 20 }, () => crypto.getRandomValues(new Uint8Array(60_000)));
    const problem = await seat.commit({ ...writeOf(2), entries }).catch(({ message }) => message);
    return [problem, (await lease.seat({ seat: 0 })).saved.turn];
  });
  expect(outcome).toEqual([expect.stringContaining('Storage is full'), 1]);
});
