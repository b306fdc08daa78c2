import { expect, test } from 'vitest';
import { PATIENCE, PHONE, type Player } from '../support/page.ts';
import { playShortest } from '../support/page-games.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

/** Black always turns the most discs, leads 27–2 after move 25, and loses 22–42. */
const GREEDY_GAME =
  'd3c5b6b5b4a5d6e3f3e2f4c4c3g4e1c6h5d7e6a4b3f6g7e7e8f5a6a7g5g6f7a3c7h4g3h8h3h7h6g8f8a2b2a1c2c8b1d8b7b8c1d1f1d2f2g1h2g2h1a8';

const reviewOf = ({ page }: Player) => page.getByRole('region', { name: 'Review' });
const square = ({ page }: Player, name: string) =>
  page.locator(`[data-target=${name}]`).getAttribute('aria-label');

async function paste(player: Player, moves: string) {
  await player.visit('replay');
  await player.page.getByLabel('Moves', { exact: true }).fill(moves);
  await player.press('Replay');
}

test('a review shows who is really ahead, marks the mistakes, and shows the better move', async () => {
  const ann = await site.player('Ann');
  const worker = ann.page.waitForEvent('worker');
  await paste(ann, GREEDY_GAME);
  await reviewOf(ann)
    .getByRole('progressbar', { name: /Reviewing \d+ of 60/ })
    .waitFor();
  await ann.sees('White wins by 20 discs with best play', 90_000);

  await ann.page.getByRole('slider', { name: 'Move' }).fill('25');
  expect(await ann.scores()).toEqual([27, 2]);
  await ann.sees(/White leads by about [3-5]\d discs/);
  const heights = await ann.page.locator('.plot polygon').first().getAttribute('points');
  expect(Number(/ 25,(\S+)/.exec(heights)[1])).toBeLessThan(-0.5);

  await ann.press('Next mistake');
  expect(await ann.turn()).toBe(3);
  await ann.sees('A mistake: b6. Better was f6.');
  await expect.poll(() => square(ann, 'f6'), PATIENCE).toBe('f6, empty, the better move');
  const marks = await ann.page.getByRole('list', { name: 'Moves' }).getByRole('img').count();
  expect(await ann.page.locator('.plot .fault').count()).toBe(marks);
  expect(marks).toBeLessThan(10);
  await expectAccessible(ann);
  await ann.press('Show it');
  await expect
    .poll(() => Promise.all([square(ann, 'f6'), square(ann, 'b6')]), PATIENCE)
    .toEqual(['f6, black', 'b6, empty']);
  await ann.press('Back to the game');
  await expect.poll(() => square(ann, 'b6'), PATIENCE).toBe('b6, black');

  const closed = (await worker).waitForEvent('close');
  await ann.press('My games');
  await closed;
});

test('on a phone, a game goes on from the better move against a bot, and outlasts a reload', async () => {
  const ann = await site.player('Ann', PHONE);
  await paste(ann, GREEDY_GAME.slice(0, 8));
  await ann.sees(/leads by about/);
  await ann.press('Next mistake');
  await ann.press('Show it');
  expect(await ann.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await ann.press('Play on');
  await ann.pick('Your side', 'Black');
  await ann.pick('Bot', 'Medium');
  await expectAccessible(ann);
  await ann.answer('Start the game');
  await ann.sees('Your move');
  await ann.page.reload();
  await ann.sees('Your move');
  expect(await ann.turn()).toBe(4);
  expect(await ann.page.getByRole('list', { name: 'Moves' }).textContent()).toMatch(/d3.*c5.*f6/);
});

test('a spectator gets no review until the game is over', async () => {
  const { ann, ben } = await site.pair();
  await playShortest([ann, ben], 0, 8);
  await ann.menu('Invite spectators');
  const cat = await site.player('Cat');
  await cat.page.goto(await ann.page.getByLabel('Link for spectators').inputValue());
  await cat.reachesTurn(8);
  await cat.page.locator('[data-target=e3]').waitFor();
  expect(cat.page.workers()).toEqual([]);
  await ann.page.keyboard.press('Escape');
  await playShortest([ann, ben], 8);
  await reviewOf(cat).waitFor();
});
