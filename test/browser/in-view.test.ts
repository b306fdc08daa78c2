// What a player needs next is on the screen, without scrolling.
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { PHONE, PROFILE, playTurns } from '../support/page.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();

/** How much of it is neither off the screen, nor scrolled out of a box. */
const shareInView = (locator: Locator) =>
  locator.evaluate(
    (element) =>
      new Promise<number>((resolve) =>
        new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio)).observe(element),
      ),
  );

test('a phone shows Rematch below the score of the series, and My games gives a name its line', async () => {
  const ann = await site.player('Ann', PHONE);
  await ann.setTable({ against: ['Easy bot'] });
  await playTurns([ann], 2);
  await ann.press('Resign');
  await ann.answer('Resign');
  await ann.sees('Series:');
  await expect.poll(() => shareInView(ann.button('Rematch'))).toBeGreaterThan(0.99);

  await ann.visit('games');
  const name = await ann.page.getByRole('link', { name: /Reversi with Easy bot/ }).boundingBox();
  expect(name.width).toBeGreaterThan(0.75 * PHONE.viewport.width);
});

test('a laptop shows the last move of a whole game, and then all of its review', async () => {
  const { ann, ben } = await site.pair();
  await playTurns([ann, ben]);
  await ann.sees('Series:');
  await expect.poll(() => shareInView(ann.page.locator('.moves [aria-current]'))).toBeGreaterThan(0.99);

  await ann.press('Replay');
  await ann.button('Next mistake').waitFor();
  expect(await ann.page.locator('.side').evaluate((side) => side.scrollHeight - side.clientHeight)).toBe(0);
});

test('an alarm about another game is in view at a table, and the board stays put as it goes', async () => {
  const { ann, ben } = await site.pair({ pick: { Stake: '0.1 ETH' } });
  await ben.setTable({ against: ['Easy bot'] });
  await ben.reaches('playing');
  const sizes = [PROFILE.viewport, PHONE.viewport, { width: 844, height: 390 }];
  async function boardBoxes(check = async () => {}) {
    const boxes = [];
    for (const size of sizes) {
      await ben.page.setViewportSize(size);
      await check();
      boxes.push(await ben.page.locator('.board').boundingBox());
    }
    return boxes;
  }

  const link = ben.button('Go to the table');
  const alarmed = await boardBoxes(() => link.click({ trial: true }));
  await ann.press('Abort');
  await link.waitFor({ state: 'detached' });
  expect(await boardBoxes()).toEqual(alarmed);
});
