// Small things that go wrong around a game: a second tab, the Back button, a file or a chain that doesn't answer.
import { expect, test } from 'vitest';
import { playTurns } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();

test('a preference set in one tab reaches the others, and outlasts their next change', async () => {
  const first = await site.player('Ann');
  const second = await first.newTab();
  await first.visit();
  await second.visit();
  await first.button('Turn sound off').waitFor();
  await second.press('Turn sound off');
  await first.button('Turn sound on').waitFor();
  await first.press('Switch to the dark theme');
  await second.page.reload();
  await second.button('Switch to the light theme').waitFor();
  expect(await second.button('Turn sound on').count()).toBe(1);
});

test('going back drops a question about the table that was left', async () => {
  const ann = await site.player('Ann');
  await ann.visit();
  await ann.setTable({ against: ['Someone at this device'] });
  await playTurns([ann], 2);
  await ann.press('Resign');
  await ann.page.getByRole('dialog').waitFor();
  await ann.page.goBack();
  await ann.sees('Pull up a chair.');
  expect(await ann.page.getByRole('dialog').count()).toBe(0);
});

test('a bot that did not download says so, and moves after another try', async () => {
  const ann = await site.player('Ann');
  const context = ann.page.context();
  await context.route('**/bot-worker-*', (route) => route.abort());
  await ann.setTable({ pick: { 'You play': 'White' }, against: ['Easy bot'] });
  await ann.sees('The bot did not load.');
  await context.unrouteAll();
  await ann.press('Try again');
  await ann.reachesTurn(1);
  expect(await ann.scores()).toEqual([4, 1]);
});

test('a clock of one’s own is worded in whole minutes and seconds', async () => {
  const ann = await site.player('Ann');
  await ann.visit('new/reversi');
  await ann.pick('Clock', 'Your own');
  const note = ann.page.getByText('each for the game');
  for (const [minutes, words] of [
    ['0.25', /^15 seconds each/],
    ['1.5', /^1 minute 30 seconds each/],
    ['90', /^1 hour 30 minutes each/],
  ] as const) {
    await ann.page.getByLabel('Minutes each').fill(minutes);
    await expect.poll(() => note.innerText()).toMatch(words);
  }
});

test('a spectator who can’t reach the chain is told that the payout is unchecked', async () => {
  const { ann, ben } = await site.pair({ pick: { Stake: '1 ETH' } });
  await playTurns([ann, ben], 2);
  await ann.menu('Invite spectators');
  const link = await ann.page.getByLabel('Link for spectators').inputValue();
  await ben.press('Resign');
  await ben.answer('Resign');
  await ann.reaches('closed');
  const cleo = await site.player('Cleo');
  await cleo.page.route('**/rpc*', (route) => route.abort());
  await cleo.page.goto(link);
  await cleo.sees('What happened on chain is unchecked.');
  expect(await cleo.status.innerText()).not.toContain('checks every move');
});

test('a link that is left while the page still loads keeps no connection to its table', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const link = await ann.host();
  const sockets = [];
  ben.page.on('websocket', (socket) => sockets.push(socket));
  await ben.page.addInitScript(() =>
    new MutationObserver(() => {
      if (document.body?.textContent.includes('Looking for the table')) location.hash = '#/games';
    }).observe(document, { subtree: true, childList: true }),
  );
  const left = ben.page.waitForURL(/#\/games$/, { waitUntil: 'commit' });
  await ben.page.route('**/config.json', (route) => left.then(() => route.continue()));
  await ben.page.goto(link, { waitUntil: 'commit' });
  await left;
  await ben.setTable({ against: ['Someone at this device'] });
  await playTurns([ben], 2);
  await expect.poll(() => sockets.filter((socket) => !socket.isClosed()).length).toBe(0);
});
