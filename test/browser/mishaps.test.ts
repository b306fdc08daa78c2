import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadSite } from '../../cli/build/site.ts';
import { builtInGames } from '../../cli/games/load-game.ts';
import { nextMover, PATIENCE, playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

test('with storage full midgame, the move is not sent, the page says why, and a reload goes on', async () => {
  const { ann, ben } = await site.pair();
  await playTurns([ann, ben], 2);
  await ann.page.evaluate(`for (const write of ['put', 'add']) {
    IDBObjectStore.prototype[write] = () => { throw new DOMException('Full', 'QuotaExceededError'); };
  }`);
  await ann.move();
  await ann.sees('This browser can’t save the game');
  expect(await ben.turn()).toBe(2);
  await ann.press('Try again');
  await playTurns([ann, ben], 1);
});

/** Runs in the page. Another database of the same origin takes all the room that there is. */
async function fillStorage() {
  const opening = indexedDB.open('ballast');
  opening.onupgradeneeded = () => opening.result.createObjectStore('rows', { autoIncrement: true });
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const fits = (size) =>
    new Promise((resolve) => {
      const transaction = opening.result.transaction('rows', 'readwrite');
      transaction.objectStore('rows').add(crypto.getRandomValues(new Uint8Array(size)));
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  for (let size = 32_768; size >= 8; size /= 8) for (let rows = 0; rows < 200 && (await fits(size)); rows++);
  opening.result.close();
}

test('when storage fills up midgame nothing is signed, the page says why, and play goes on once there is room', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  await ben.visit();
  const devtools = await ben.page.context().newCDPSession(ben.page);
  const origin = new URL(site.server.url).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_000_000 });
  await ben.join(await ann.host({ pick: { Stake: '1 ETH' } }));
  await playTurns([ann, ben], 2);
  await ben.page.evaluate(fillStorage);

  await nextMover([ann]);
  await ann.move();
  await ben.sees('Storage is full, so nothing more is signed');
  // Ann sends her move again every second, and each time Ben must hold back his signature.
  await ann.page.waitForTimeout(2500);
  await ann.sees('Waiting for Ben to sign');
  expect(await ann.turn()).toBe(2);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await ann.reachesTurn(3);
  await playTurns([ann, ben], 2);
  expect(await ben.turn()).toBe(5);
});

test('when the browser drops its connection to storage, the game goes on over a new one', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  await ann.page.addInitScript(`{
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...given) {
      globalThis.connection = this;
      return transaction.apply(this, given);
    };
  }`);
  await ben.join(await ann.host());
  for (let drops = 0; drops < 2; drops++) {
    await playTurns([ann, ben], 2);
    await ann.page.evaluate('connection.close()');
  }
  await playTurns([ann, ben], 2);
  await ann.page.reload();
  await ann.reachesTurn(6);
});

test('a page that loaded while its server was silent finds it again, and warns of a claim', async () => {
  const { ann, ben } = await site.pair({ pick: { Stake: '1 ETH' } });
  await playTurns([ann, ben], 1);
  ben.page.on('dialog', (dialog) => dialog.accept());
  await ben.page.goto('about:blank');
  await ann.sees(/You can claim the game in/);
  await ann.skipSeconds(30);
  await ann.press('Claim the game');
  await ann.reaches('refuting');

  await ben.page.route(/\/(config\.json|rpc)$/, (route) => route.abort());
  await ben.visit();
  await ben.sees('One of your staked games can’t be guarded');
  await ben.page.unrouteAll();
  await ben.sees('An opponent has asked for the win');
  // A stored game knows its server, but the wallet has only the one that the page finds.
  expect(await ben.address()).toMatch(/^0x/);
});

test('leaving a staked game warns, My games lists it, and a wiped devnet is explained', async () => {
  const { ann, ben } = await site.pair({ pick: { Stake: '1 ETH' } });
  await playTurns([ann, ben], 2);
  await ann.menu('Inspector');
  await ann.pick('Show', 'Chain');
  await ann.sees(/about [\d,]+ gas, going by turn 1/);
  await expectAccessible(ann);
  await ann.pick('Show', 'Log');
  await ann.sees(/Ann: (playing|routes)/);
  await ann.pick('Show', 'Turns');
  await ann.page.getByText(/Turn 1 · play · co-signed in \d+ ms/).click();
  await ann.page.locator('details[open]').getByText('Seat 1 signature').waitFor();
  await expectAccessible(ann);
  await ann.answer('Close');

  await ann.press(/^My games/);
  await ann.sees('If you stay away past your time, you lose your 1 ETH');
  await ann.page.getByRole('region', { name: 'Running' }).getByText('Your move').waitFor();
  await ann.press(/^Reversi with Ben/);
  await ann.reaches('playing');

  const dialogs: string[] = [];
  ann.page.on('dialog', (dialog) => {
    dialogs.push(dialog.type());
    void dialog.accept();
  });
  await ben.page.close();
  await site.restart();
  await ann.page.reload();
  expect(dialogs).toEqual(['beforeunload']);
  await ann.sees('The practice chain was reset');
});

/** The built page with every script under a new name, as after an upgrade. */
function nextBuild(pages: string) {
  const next = mkdtempSync(join(tmpdir(), 'countersign-next-'));
  onTestFinished(() => rmSync(next, { recursive: true }));
  cpSync(pages, next, { recursive: true, filter: (file) => !/(assets|\.br|\.gz)$/.test(file) });
  cpSync(join(pages, 'assets'), join(next, 'assets/next'), { recursive: true });
  for (const file of ['index.html', 'service-worker.js']) {
    const text = readFileSync(join(pages, file), 'utf8').replace('"version":"', '$&next');
    writeFileSync(join(next, file), text.replace(/assets\/(?=\w)/g, '$&next/'));
  }
  return next;
}

test('the page can be installed, and an update waits until the game’s tab is closed', async () => {
  const ann = await site.player('Ann', { serviceWorkers: 'allow' });
  await ann.visit('bot/reversi');
  await playTurns([ann], 1);
  await ann.page.waitForFunction(() => navigator.serviceWorker.controller, undefined, { timeout: 60_000 });
  const devTools = await ann.page.context().newCDPSession(ann.page);
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  // A test's profile is a private one, and those install nothing.
  expect(installabilityErrors.map(({ errorId }) => errorId)).toEqual(['in-incognito']);

  const built = await loadSite(builtInGames());
  await site.restart({ site: { ...built, pagesFolder: nextBuild(built.pagesFolder ?? '') } });
  const updateState = () =>
    ann.page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state);
  await ann.page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect.poll(updateState, PATIENCE).toBe('installed');
  await playTurns([ann], 1);
  await ann.reachesTurn(4);
  const table = ann.page.url();
  // This screen's script is not loaded yet, and the server has it no more.
  await ann.press('Wallet');
  await ann.sees('Add practice money');
  expect(await updateState()).toBe('installed');

  const later = await ann.newTab();
  await ann.page.close();
  await later.page.goto(table);
  await playTurns([later], 1);
  await later.reachesTurn(6);
  expect(await later.page.locator('script').getAttribute('src')).toContain('assets/next/');
});
