import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { playShortest, playUntilProved, pressReady } from '../support/page-games.ts';
import { FirefoxPlayer } from './firefox.ts';
import { expectRoute, STUN, TURN, useInternet } from './internet.ts';

const net = useInternet();
const STAKED = { pick: { Stake: '1 ETH' } };

test('from other hosts over plain HTTP, all three games play without what only HTTPS pages have', async () => {
  const { url } = await net.serve(['--host']);
  const players = await net.players(url);
  const [ann, ben] = players;
  const link = await ann.host(STAKED);
  expect(link.startsWith(url)).toBe(true);
  const missing = () => [isSecureContext, crypto.subtle, navigator.locks, navigator.clipboard].map(Boolean);
  expect(await ann.page.evaluate(missing)).toEqual([false, false, false, false]);
  await ann.press('Copy');
  expect(await ann.page.getByText('works only on this computer').count()).toBe(0);
  const other = await ann.newTab();
  await other.visit('open');
  await other.page.getByLabel('Link or invitation').press('ControlOrMeta+V');
  expect(await other.page.getByLabel('Link or invitation').inputValue()).toBe(link);
  await other.page.close();

  await ben.join(link);
  await playShortest(players);
  await ann.sees('2 ETH was paid to your wallet');

  await ben.join(await ann.host({ game: 'zenet' }));
  await playUntilProved(players);
  // With no STUN server, nothing finds a way through two routers.
  await expectRoute(players, 'via the server');

  await ben.join(await ann.host({ game: 'empires' }));
  for (const round of [1, 2]) {
    for (const player of players) await pressReady(player);
    for (const { page } of players) await page.locator(`.empires[data-round="${round}"]`).waitFor();
  }
}, 300_000);

test('behind two NATs, STUN gives a direct link, and the relay stands in while UDP is blocked, before anyone counts as away', async () => {
  const { url } = await net.serve(['--host', ...STUN]);
  const { home } = net.computers[1];
  const players = await net.players(url);
  const [ann, ben] = players;
  home.suffer('no UDP');
  await ben.page.goto(await ann.host());
  await ben.sees('Ann invites you');
  await ben.accept();
  await Promise.all(players.map((player) => player.reaches('playing')));
  await expectRoute(players, 'via the server');
  await playShortest(players, 0, 2);
  expect(home.droppedPackets()).toBeGreaterThan(0);

  home.heal();
  await expectRoute(players, 'connected directly');
  const before = await ann.sent();
  await playShortest(players, 2, 4);
  expect((await ann.sent()).dataChannel).toBeGreaterThanOrEqual(before.dataChannel + 2);

  // This move leaves by a link that is already dead.
  await ann.page.evaluate(() =>
    new MutationObserver(() => {
      globalThis.wasAway ||= document.querySelector('.player-note.away') !== null;
    }).observe(document.body, { subtree: true, attributes: true, childList: true }),
  );
  home.suffer('no UDP');
  await playShortest(players, 4, 5);
  await expectRoute(players, 'via the server');
  expect(await ann.page.evaluate('wasAway')).toBe(false);

  home.heal();
  await expectRoute(players, 'connected directly');
  await playShortest(players, 5);
  await ann.sees('You won');
}, 300_000);

test('behind NATs that STUN cannot cross, coturn carries the game', async () => {
  for (const { home } of net.computers) home.randomisePorts();
  const server = await net.serve(['--host', ...STUN, ...TURN]);
  const players = await net.pair(server.url);
  await expectRoute(players, 'via TURN');
  await playShortest(players, 0, 1);
  await server.kill();
  await playShortest(players, 1);
  await players[0].sees('You won');
});

test("a link from someone else's server is played in one's own copy, to its payout", async () => {
  const theirs = await net.serve(['--host', ...STUN]);
  const own = await net.serve([], net.computers[1].host);
  const ann = await net.player('Ann', theirs.url, net.computers[0]);
  const ben = await net.player('Ben', own.url, net.computers[1]);
  const fetched: string[] = [];
  ben.page.on('request', (request) => fetched.push(request.url()));
  await ben.host();
  await ben.sees(/This link works only on this computer.*npm start -- --host/);
  const purse = await ben.address();

  await ben.visit('open');
  await ben.page.getByLabel('Link or invitation').fill(await ann.host(STAKED));
  await ben.press('Open');
  await ben.accept();
  await expectRoute([ann, ben], 'connected directly');
  await playShortest([ann, ben], 0, 2);
  await ben.page.reload();
  await playShortest([ann, ben], 2, 4);
  const before = net.balance(purse);
  await ann.press('Resign');
  await ann.answer('Resign');
  await ben.sees('Ann resigned. 2 ETH was paid to your wallet.');
  expect(net.balance(purse) - before).toBeGreaterThanOrEqual(parseEther('2'));
  const asked = fetched.filter((url) => url.startsWith(theirs.url)).map((url) => new URL(url).pathname);
  expect(new Set(asked)).toEqual(new Set(['/config.json', '/rpc', '/faucet']));
});

test('Chromium and Firefox play a staked game over a direct link, and accept each other’s proofs', async () => {
  const { url } = await net.serve(['--host', ...STUN]);
  const ann = await net.player('Ann', url, net.computers[0]);
  const fay = await FirefoxPlayer.arrive(net.computers[1].host, 'Fay');
  await fay.join(await ann.host(STAKED));
  await expectRoute([ann, fay], 'connected directly');
  await playShortest([ann, fay]);
  await Promise.all([ann.sees('2 ETH was paid to your wallet'), fay.sees('2 ETH went to Ann')]);

  await fay.join(await ann.host({ game: 'zenet' }));
  await playUntilProved([ann, fay]);
  for (const [reader, prover] of [
    [ann, fay],
    [fay, ann],
  ]) {
    const moves = await reader.page.evaluate(() =>
      [...document.querySelectorAll<HTMLElement>('.moves button')].map(({ title }) => title),
    );
    expect(moves).toContainEqual(expect.stringMatching(`^${prover.name} (moves|ambushes|has no move)`));
  }
}, 300_000);
