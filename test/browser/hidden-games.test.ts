import { expect, test } from 'vitest';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { PATIENCE, PHONE, type Player } from '../support/page.ts';
import { CLASSIC_ZENET, playUntilProved, pressReady } from '../support/page-games.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const ready = (player: Player) => player.page.locator('[data-action=ready]:enabled');

test('after one visit, all three games play with the network off, proofs included', async () => {
  const ann = await site.player('Ann', { serviceWorkers: 'allow' });
  await ann.visit();
  await ann.page.waitForFunction(() => navigator.serviceWorker.controller !== null, undefined, {
    timeout: 60_000,
  });
  await ann.page.context().setOffline(true);
  await ann.page.reload();

  await ann.visit('bot/reversi');
  await ann.move();
  await ann.reachesTurn(2);

  await ann.setTable({ game: 'empires', against: ['Easy bot'] });
  await pressReady(ann);
  await ann.page.locator('.empires[data-round="1"]').waitFor();

  await ann.setTable({ game: 'zenet', against: ['Easy bot'] });
  await playUntilProved([ann]);
  await expectAccessible(ann);
  await ann.press('Resign');
  await ann.answer('Resign');
  await ann.reaches('closed');
  await ann.press('Replay');
  await ann.page.getByLabel('Lift the fog').uncheck();
});

test('on a metered link, only the keys of a game that is played are downloaded, and then kept', async () => {
  const ann = await site.player('Ann', { ...PHONE, serviceWorkers: 'allow' });
  const keys = new Set<string>();
  ann.page.context().on('request', (request) => {
    const [, game] = /circuits\/(\w+)\/\w+\.zkey$/.exec(new URL(request.url()).pathname) ?? [];
    if (game) keys.add(game);
  });
  await ann.visit();
  await ann.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  expect([...keys]).toEqual([]);

  await ann.setTable({ game: 'zenet', against: ['Easy bot'] });
  await ann.legal.first().waitFor();
  expect([...keys]).toEqual(['zenet']);
  await ann.page.context().setOffline(true);
  await ann.page.reload();
  await playUntilProved([ann]);
});

test('a curtain hides each player’s plan while one device is handed round', async () => {
  const ann = await site.player('Ann');
  await ann.setTable({ game: 'empires', against: ['Someone at this device'] });
  await ann.sees('Pass the device to');
  // Both plan at once, so either may be asked first.
  const order = ['Ann', 'Player 2'];
  const [first, second] = (await ann.button('I am Ann').isVisible()) ? order : order.toReversed();
  await expectAccessible(ann);
  // By key: a click on the button would have the next one swallowed, if the deal put its territory underneath.
  await ann.button(`I am ${first}`).press('Enter');
  await expectAccessible(ann);
  const troopsLeft = () => ann.page.locator('.empires-allowance:has(+ :enabled)').innerText();
  const allowance = await troopsLeft();
  await ann.move();
  expect(await troopsLeft()).not.toBe(allowance);
  await pressReady(ann);
  await ann.sees(`Pass the device to ${second}`);
  expect(await ready(ann).count()).toBe(0);
  await ann.press(`I am ${second}`);
  // The deal may give the two different allowances.
  await ready(ann).waitFor();
  expect(await ann.page.locator('[data-action=undo]').isDisabled()).toBe(true);
  await pressReady(ann);
  await ann.page.locator('.empires[data-round="1"]').waitFor({ state: 'attached' });
  await ann.sees('Pass the device to');

  await ann.setTable({ game: 'zenet', against: ['Someone at this device'] });
  await ann.sees('Pass the device to');
  expect(await ann.legal.count()).toBe(0);
  await ann.page.evaluate(`{
    globalThis.boardClicks = 0;
    document.querySelector('.board').addEventListener('click', () => boardClicks++);
  }`);
  await ann.button(/^I am /).dblclick();
  await ann.legal.first().waitFor();
  expect(await ann.page.evaluate('boardClicks')).toBe(0);

  // The keyboard starts afresh for each player, so that it never shows where the last one's piece was.
  const focused = () => ann.page.evaluate(() => (document.activeElement as HTMLElement).dataset.target);
  const curtain = ann.button(/^I am /);
  while (!(await curtain.isVisible())) {
    // In one go, since a forced move plays itself and takes its square away.
    await ann.legal.evaluateAll((places: HTMLElement[]) => {
      places.at(-1)?.focus();
      places.at(-1)?.click();
    });
    await curtain.or(ann.legal).first().waitFor();
  }
  await ann.page.keyboard.press('Enter');
  await ann.legal.first().waitFor();
  expect(['1', await ann.legal.first().getAttribute('data-target')]).toContain(await focused());
});

test('when one of three vanishes the others carry on unasked, and one who resigns is told to close the page', async () => {
  const [ann, ben, cleo] = await Promise.all(['Ann', 'Ben', 'Cleo'].map((name) => site.player(name)));
  const friends = Array(2).fill('A friend, by link');
  const link = await ann.host({
    game: 'empires',
    pick: { Players: '4', Stake: '1 ETH' },
    against: [...friends, 'Easy bot'],
  });
  await Promise.all([ben.join(link), cleo.join(link)]);
  await Promise.all([ann, ben, cleo].map((player) => ready(player).waitFor({ timeout: 60_000 })));
  await cleo.page.goto('about:blank');
  await Promise.all([ann, ben].map((player) => pressReady(player)));
  await ann.sees('The rest of you can carry on in');
  await ann.skipSeconds(30);
  await ben.sees('The game is paused');
  await site.server.advanceTime(WINDOWS.live.refuteWindow);
  await Promise.all([ann, ben].map((player) => player.sees('Last chance for Cleo')));
  await site.server.advanceTime(WINDOWS.live.moveWindow);
  await Promise.all([ann, ben].map((player) => player.reaches('playing')));

  await ben.press('Resign');
  await ben.answer('Resign');
  await ben.sees('You can close this page');
});

test('Zenet starts with a hidden piece to move, unless the classic start is picked', async () => {
  const ann = await site.player('Ann');
  await ann.visit('bot/zenet');
  await ann.legal.first().waitFor();
  expect(await ann.page.locator('[data-target="15"]').getAttribute('aria-label')).toContain(
    'your hidden piece',
  );

  // Behind the curtain no forced move is played.
  await ann.setTable({ ...CLASSIC_ZENET, against: ['Someone at this device'] });
  await ann.sees('Pass the device to');
  await expect.poll(() => ann.page.getByText('0 off · 0 hidden').count(), PATIENCE).toBe(2);
});
