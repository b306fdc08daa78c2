import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { tabProcesses } from '../support/chromium.ts';
import { type Player, playTurns } from '../support/page.ts';
import { playShortest } from '../support/page-games.ts';
import { expectRoute, STUN, useInternet } from './internet.ts';

const net = useInternet();
const SERVE = ['--host', ...STUN];
const STAKED = { pick: { Stake: '1 ETH' } };
/** Longer than any time-out of the page, or of WebRTC, whose consent lapses after 30 seconds. */
const FROZEN_SECONDS = 35;

async function linkedPair() {
  const server = await net.serve(SERVE);
  const players = await net.pair(server.url, STAKED);
  await expectRoute(players, 'connected directly');
  return { server, players };
}

async function expectPayout([ann, ben]: Player[]) {
  await ann.sees('2 ETH was paid to your wallet', 60_000);
  await ben.sees('2 ETH went to Ann', 60_000);
}

test('a game is joined, played and paid while a tenth of the packets are lost', async () => {
  const { url } = await net.serve(SERVE);
  const players = await net.players(url);
  const { home } = net.computers[1];
  const link = await players[0].host(STAKED);
  home.suffer('10% loss');
  await players[1].page.goto(link, { timeout: 90_000 });
  await players[1].sees('Ann invites you', 90_000);
  await players[1].accept();
  await Promise.all(players.map((player) => player.reaches('playing', 90_000)));
  await expectRoute(players, 'connected directly', 90_000);
  await playShortest(players);
  await expectPayout(players);
  expect(home.droppedPackets()).toBeGreaterThan(10);
}, 300_000);

test('a peer that is cut off is shown as away, and a game outlasts that and a changed address', async () => {
  const { players } = await linkedPair();
  const [ann, ben] = players;
  const { host, home } = net.computers[1];
  await playShortest(players, 0, 3);

  home.suffer('no connection');
  await ben.move('f6');
  await ann.sees('Ben is away');
  await ben.sees('Reconnecting');
  expect(await ann.turn()).toBe(3);
  home.heal();
  await ann.reachesTurn(4);
  await expectRoute(players, 'connected directly');
  await playShortest(players, 4, 6);

  host.run('ip link delete lan');
  home.connect(host);
  await playShortest(players, 6, 8);
  await expectRoute(players, 'connected directly');
  await playShortest(players, 8);
  await expectPayout(players);
}, 300_000);

test('a peer that vanishes without closing returns in a new tab, and leaves no ghost', async () => {
  const { server, players } = await linkedPair();
  const [ann, ben] = players;
  const { home } = net.computers[1];
  await playShortest(players, 0, 3);
  const table = ben.page.url();
  // Behind the dead router, the tab's goodbyes reach nobody.
  home.suffer('no connection');
  const back = await ben.newTab();
  await ben.page.close();
  await ann.sees('Ben is away');

  home.heal();
  await back.page.goto(table);
  await expectRoute([ann, back], 'connected directly');
  await playShortest([ann, back], 3, 5);
  expect(await ann.page.getByRole('list', { name: 'Players' }).getByRole('listitem').count()).toBe(2);
  const sockets = () =>
    ann.page.evaluate(async (url) => (await (await fetch(url)).json()).sockets, `${server.url}health`);
  await expect.poll(sockets, { timeout: 30_000 }).toBe(2);
  // Were the old visit still addressed, each signature would also go to the relay.
  const before = await ann.sent();
  await playShortest([ann, back], 5);
  expect((await ann.sent()).webSocket).toBe(before.webSocket);
  await expectPayout([ann, back]);
  expect(back.errors).toEqual([]);
}, 300_000);

test('a frozen tab wakes after minutes, takes the move that it missed, and blames nobody', async () => {
  const { players } = await linkedPair();
  const [ann, ben] = players;
  await playShortest(players, 0, 2);
  // The first timer to run after the freeze finds the clocks four minutes on.
  await ben.page.evaluate(`{
    const [date, since] = [Date.now, performance.now.bind(performance)];
    let last = date();
    let skipped = 0;
    const lead = () => { if (date() - last > 20_000) skipped = 240_000; last = date(); return skipped; };
    setInterval(lead, 100);
    Date.now = () => date() + lead();
    performance.now = () => since() + lead();
    globalThis.headlines = new Set();
    new MutationObserver(() => headlines.add(document.querySelector('.status h2').textContent.trim()))
      .observe(document.body, { subtree: true, childList: true, characterData: true });
  }`);
  // The browser itself runs on and keeps the tab's socket open, so the relay notices nothing.
  const tabs = await tabProcesses(net.computers[1].browser);
  for (const id of tabs) process.kill(id, 'SIGSTOP');
  try {
    const asleep = new Promise((resolve) => setTimeout(resolve, 1000 * FROZEN_SECONDS));
    await ann.move('c5');
    await ann.sees('Ben is away');
    await asleep;
    await ann.skipSeconds(240);
    await ann.sees('Ben left the game');
  } finally {
    for (const id of tabs) process.kill(id, 'SIGCONT');
  }

  await ben.sees('Your move');
  expect(await ben.page.evaluate('[...headlines]')).not.toContainEqual(
    expect.stringMatching(/left|over time/),
  );
  await playShortest(players, 3, 5);
  await expectRoute(players, 'connected directly');
  await playShortest(players, 5);
  await expectPayout(players);
}, 300_000);

test('with the server killed the game goes on directly, and is paid once the server is back', async () => {
  const { server, players } = await linkedPair();
  const [ann] = players;
  await playShortest(players, 0, 3);
  await server.kill();
  await playShortest(players, 3);
  await ann.sees('It is not final until the contract has paid');
  await ann.sees("The chain can't be reached");
  // Only coturn is left on that machine, so anvil has ended with the server.
  const listeners = () =>
    net.server
      .run('ss -Hltnp')
      .split('\n')
      .filter((line) => line && !line.includes('turnserver'));
  await expect.poll(listeners, { timeout: 15_000 }).toEqual([]);

  await net.serve(SERVE);
  await expectPayout(players);
  // The faucet gave her 100 ETH.
  expect(net.balance(await ann.address())).toBeGreaterThan(parseEther('100.9'));
}, 300_000);

test('a wiped devnet is explained, in a page that stayed open and in one that is loaded again', async () => {
  const { server, players } = await linkedPair();
  const [ann, ben] = players;
  await playTurns(players, 2);
  await server.kill();
  net.wipeDevnet();
  await net.serve(SERVE);
  await ann.sees(/The devnet was wiped.*or start a new game/);
  await ben.page.reload();
  await ben.sees('The practice chain was reset');
  await ben.sees('Start the server with its old data, or delete the game.');
  await ben.visit('games');
  await ben.press('Delete this game');
  await ben.answer('Delete');
  await ben.sees('No games yet');

  // A page from before the wipe starts new games on the new devnet.
  await ben.join(await ann.host(STAKED));
  await playShortest(players, 0, 2);
  await ann.page.reload();
  await playShortest(players, 2);
  await expectPayout(players);
}, 300_000);
