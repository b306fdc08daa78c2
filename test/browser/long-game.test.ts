import { expect, test } from 'vitest';
import { seatFileAt } from '../../bench/endless/seat-file.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite({ games: ['bench/endless'] });

test('a long game opens with its latest moves, plays and undoes, and lists the earlier ones on request', async () => {
  const ann = await site.player('Ann');
  const moves = ann.page.getByRole('list', { name: 'Moves' }).locator('button[title]');
  const buffer = await seatFileAt(300, site.server.manifest);
  await ann.visit('games');
  await ann.page
    .getByLabel('Take over a seat from a file')
    .setInputFiles({ name: 'game.seat', mimeType: 'application/octet-stream', buffer });
  await ann.reachesTurn(300);
  await expect.poll(() => moves.locator('.move-number').last().innerText(), { timeout: 10_000 }).toBe('300');
  await ann.move();
  await ann.reachesTurn(301);
  await ann.press('Undo');
  await expect.poll(() => ann.turn(), { timeout: 10_000 }).toBe(300);
  expect(await moves.count()).toBeLessThan(70);

  await ann.press('Show earlier moves');
  await expect.poll(() => moves.count(), { timeout: 10_000 }).toBe(300);
  await ann.move();
  await ann.reachesTurn(301);
  const numbers = await moves.locator('.move-number').allTextContents();
  expect(numbers).toEqual(Array.from({ length: 301 }, (_, index) => `${index + 1}`));
  expect(await ann.button('Show earlier moves').count()).toBe(0);
});
