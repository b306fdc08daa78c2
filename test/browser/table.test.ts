import { expect, test } from 'vitest';
import { PATIENCE, playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

const JARGON = /claimed|watchtower|transcript|signed by|direct link|payout|nobody can cheat/i;

const COUNT_TONES = `{
  globalThis.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { tones++; start.call(this, at); };
}`;

test('players chat in plain text, are watched, agree a draw and have a rematch with seats swapped', async () => {
  const { ann, ben, link } = await site.pair();
  await ann.sees('connected directly');
  await ann.press('Turn sound off');
  for (const { page } of [ann, ben]) await page.evaluate(COUNT_TONES);
  await playTurns([ann, ben], 2);
  await expect.poll(() => ann.page.title(), PATIENCE).toBe('● Your move · Reversi · Countersign');
  await expect.poll(() => ben.page.title(), PATIENCE).toBe('Reversi · Countersign');
  await expect.poll(() => ben.page.evaluate('tones'), PATIENCE).toBeGreaterThan(0);
  expect(await ann.page.evaluate('tones')).toBe(0);

  const markup = '<img src=x onerror=alert(1)> good luck';
  await ann.press('Chat');
  await ann.page.getByLabel('Message').fill(markup);
  await ann.press('Moves');
  await ann.press('Chat');
  // Both halves of a double Enter come before the first line is stored.
  await ann.page.getByLabel('Message').evaluate(({ form }: HTMLInputElement) => {
    for (const _ of [1, 2]) form?.requestSubmit();
  });
  await ben.press('Chat 1');
  await ann.page.getByLabel('Message').fill('Have fun');
  await ann.press('Send');
  await ben.sees('Have fun');
  expect(await ben.page.getByRole('log', { name: 'Chat' }).locator('p').allInnerTexts()).toEqual([
    `Ann ${markup}`,
    'Ann Have fun',
  ]);
  await expectAccessible(ben);

  await ann.menu('Invite spectators');
  const watchLink = await ann.page.getByLabel('Link for spectators').inputValue();
  await ann.answer('Close');
  const cleo = await site.player('Cleo');
  await cleo.page.goto(link);
  await cleo.sees('This table is full');
  await cleo.page.goto(watchLink);
  await cleo.sees('Watching live');
  await playTurns([ann, ben], 2);
  await cleo.reachesTurn(4);
  expect(await cleo.scores()).toEqual(await ann.scores());
  expect(await cleo.legal.count()).toBe(0);
  await expectAccessible(cleo);

  await ann.press('Draw');
  await ben.press('Decline');
  await ben.press('Draw');
  await ann.sees('Ben offered a draw');
  await ann.press('Accept');
  await Promise.all([ann, ben, cleo].map((player) => player.sees('A draw')));
  await cleo.page.goto(link);
  await cleo.sees('This game is over');

  await ann.press('Rematch');
  await ben.sees('Ann asked for a rematch');
  await ben.press('Rematch');
  await ben.sees('Your move');
  await ann.sees('Ben is thinking');
  await ann.press('Abort');
  await ben.sees('Game aborted');
});

test('a seat moves to another device by a file, and the first device gives it up', async () => {
  const { ann, ben } = await site.pair();
  await playTurns([ann, ben], 1);
  await ben.press('More');
  expect(await ben.page.locator('body').innerText()).not.toMatch(JARGON);
  await ben.answer('Guard while I am away');
  expect((await ben.download(() => ben.answer('Save the file'))).name).toMatch(/\.watch$/);
  await ben.answer('Move to another device');
  const file = await ben.download(() => ben.answer('Move my seat'));
  await ben.sees('This seat has moved to another device');

  const phone = await site.player('Ben');
  await phone.visit('games');
  await phone.page.getByLabel('Take over a seat from a file').setInputFiles(file);
  await playTurns([ann, phone], 2);
  expect(await ann.turn()).toBe(3);
});

test('a host frees a seat, and a link that is cut short says so', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const link = await ann.host({ game: 'empires', pick: { Players: '3' } });
  await ann.press('Copy');
  await ann.sees('Copied');
  await ben.page.goto(link.slice(0, -5));
  await ben.sees('This link is incomplete');
  await ben.visit('open');
  await ben.page.getByLabel('Link or invitation').fill(`Join me at ${link}`);
  await ben.press('Open');
  await ben.accept();
  await ann.sees('Joined');
  await ann.press('Free the seat');
  await ben.sees('The host freed your seat');
});

test('a guest is told that stakes are practice money, and looks at the wallet without losing the invitation, and is told apart from a namesake', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ann')]);
  const link = await ann.host({ pick: { Stake: '1 ETH' } });
  await ben.visit();
  await ben.sees('Stakes are practice money');
  expect(await ben.page.locator('body').innerText()).not.toMatch(JARGON);
  await ben.press('Open a link or invitation');
  await ben.page.getByLabel('Link or invitation').fill(link);
  await ben.press('Open');
  const [wallet] = await Promise.all([ben.page.context().waitForEvent('page'), ben.press('wallet')]);
  await wallet.getByText('its money is free, and worth nothing').waitFor();
  await wallet.close();
  expect(await ben.page.locator('body').innerText()).not.toMatch(JARGON);
  await ben.accept();
  await ben.sees('Ann 2');
});

test('two players meet by copy and paste, and the relay carries nothing', async () => {
  const [ann, ben, cleo] = await Promise.all(['Ann', 'Ben', 'Cleo'].map((name) => site.player(name)));
  // What a host that only serves files would answer.
  for (const { page } of [ann, ben, cleo])
    await page.route('**/config.json', (route) => route.fulfill({ status: 404 }));
  await cleo.page.addInitScript(
    'delete globalThis.RTCPeerConnection; delete globalThis.webkitRTCPeerConnection',
  );
  await cleo.setTable();
  await cleo.sees('needs WebRTC, which is switched off here');
  await ann.setTable();
  for (const guest of [cleo, ben]) {
    await guest.visit('open');
    await guest.page
      .getByLabel('Link or invitation')
      .fill(await ann.page.getByLabel('Invitation').inputValue());
    await guest.press('Open');
  }
  await cleo.sees('needs WebRTC, which is switched off here');
  await ben.page.getByLabel('Reply').waitFor();
  await Promise.all([ann, ben].map(expectAccessible));
  await ann.page.getByLabel('Their reply').fill(await ben.page.getByLabel('Reply').inputValue());
  await ann.press('Connect');
  await ben.accept();
  await playTurns([ann, ben], 3);
  expect([(await ann.sent()).webSocket, (await ben.sent()).webSocket]).toEqual([0, 0]);
});

test('any page tells of a move by its title, its badge, its list and a notification, and chat waits for a return', async () => {
  const ann = await site.player('Ann', { serviceWorkers: 'allow', permissions: ['notifications'] });
  const ben = await site.player('Ben');
  // A page that is driven by a test always has the focus, and is no installed app.
  await ann.page.addInitScript(
    'document.hasFocus = () => false; navigator.setAppBadge = async (count) => { globalThis.badge = count; };',
  );
  await ben.join(await ann.host());
  await playTurns([ann, ben], 1);
  await ann.visit('games');
  await ann.page.getByLabel('Notify me of my move').click();
  await expect
    .poll(() => ann.page.evaluate('localStorage["countersign-preferences"]'), PATIENCE)
    .toContain('"notifies":true');
  await ann.page.goto('about:blank');
  await ben.press('Chat');
  await ben.page.getByLabel('Message').fill('Are you there?');
  await ben.page.keyboard.press('Enter');

  await ann.visit();
  await ann.sees('Their move');
  expect(await ann.page.title()).toBe('Countersign');
  await ben.move();
  await ann.sees(/Your move · [45]:\d\d/);
  expect([await ann.page.title(), await ann.page.evaluate('badge')]).toEqual(['(1) Countersign', 1]);
  const shown = async () =>
    (await (await navigator.serviceWorker.ready).getNotifications()).map(({ title, body }) => [title, body]);
  await expect
    .poll(() => ann.page.evaluate(shown), PATIENCE)
    .toEqual([['Your move', 'In your game with Ben.']]);
  await expectAccessible(ann);
  await ann.press(/^Reversi with Ben/);
  await ann.press(/^Chat/);
  await ann.sees('Are you there?');
});
