import { expect, test } from 'vitest';
import guide from '../../games/reversi/guide.ts';
import { PATIENCE, PHONE, playTurns } from '../support/page.ts';
import { SHORTEST_GAME } from '../support/page-games.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const HOT_SEAT = { against: ['Someone at this device'] };

test('one click starts a bot game, which explains a refusal, announces moves, undoes and survives a reload', async () => {
  const ann = await site.player('Ann');
  await ann.visit();
  await ann.page.locator('[data-game=reversi]').getByRole('link', { name: 'Play a bot' }).click();
  await ann.legal.first().waitFor();
  await expect.poll(() => ann.page.title(), PATIENCE).toContain('Your move');
  await ann.move('a1');
  await ann.sees(guide.reasons['no-flip']);
  await ann.move('d3');
  await ann.reachesTurn(2);
  expect(await ann.page.getByRole('log', { name: 'Latest moves' }).textContent()).toContain('d3');
  await ann.move();
  await ann.reachesTurn(4);
  await expectAccessible(ann);

  await ann.page.getByRole('list', { name: 'Moves' }).getByRole('button').first().click();
  await ann.button('Back to the game').waitFor();
  await ann.press('Undo');
  await expect.poll(() => ann.turn(), PATIENCE).toBe(2);
  await ann.legal.first().click();
  await ann.reachesTurn(4);
  await ann.legal.first().waitFor();
  expect(await ann.button('Back to the game').count()).toBe(0);

  await ann.press('Undo');
  await expect.poll(() => ann.turn(), PATIENCE).toBe(2);
  await ann.page.reload();
  await ann.sees('Your move');
  expect(await ann.turn()).toBe(2);
  expect(await ann.scores()).toEqual([3, 3]);
});

test('a game on a phone is played by touch, kept, replayed, exported and imported', async () => {
  const ann = await site.player('Ann', { ...PHONE, colorScheme: 'dark' });
  await ann.visit('new/reversi');
  await ann.sees('You play');
  expect(
    await ann.page
      .getByRole('group')
      .filter({ has: ann.page.getByRole('radio', { name: /Black/ }) })
      .count(),
  ).toBe(1);
  await ann.setTable({ ...HOT_SEAT, pick: { 'You play': 'Black' } });
  for (const [turn, square] of SHORTEST_GAME.entries()) {
    await ann.page.locator(`[data-target=${square}][data-legal]`).tap();
    await ann.reachesTurn(turn + 1);
  }
  await ann.sees('Ann won');
  expect(await ann.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await expectAccessible(ann);

  await ann.press('My games');
  await ann.page.getByRole('region', { name: 'Finished' }).waitFor();
  await expectAccessible(ann);
  await ann.press(/^Reversi/);
  await ann.press('Previous move');
  expect(await ann.turn()).toBe(8);
  await ann.press('First move');
  expect(await ann.scores()).toEqual([2, 2]);
  expect((await ann.page.getByLabel('Moves as text').inputValue()).toLowerCase()).toBe(
    SHORTEST_GAME.join(''),
  );
  await expectAccessible(ann);

  const file = await ann.download(() => ann.press('Save this game'));
  await ann.visit('replay');
  const forged = Buffer.from(file.buffer);
  forged[forged.length - 20] ^= 1;
  await ann.page.getByLabel('Open a file').setInputFiles({ ...file, buffer: forged });
  await ann.sees(/Turn \d+ is wrong/);
  await expectAccessible(ann);
  await ann.page.getByLabel('Open a file').setInputFiles(file);
  await ann.sees('Every move and signature checks out');
  expect(await ann.scores()).toEqual([13, 0]);
});

test('pasted notation and a PGN file are replayed, and an illegal move is named', async () => {
  const ann = await site.player('Ann');
  await ann.visit('replay');
  await ann.page.getByLabel('Moves').fill('1. F5 D6 2. A1');
  await ann.press('Replay');
  await ann.sees('The record stops at move 3, a1, which is illegal');
  await ann.page.reload();
  const pgn = `[Event "One"]\n1. F5 D6\n\n[Event "Two"]\n${SHORTEST_GAME.join(' ')}\n`;
  await ann.page
    .getByLabel('Open a file')
    .setInputFiles({ name: 'games.pgn', mimeType: 'text/plain', buffer: Buffer.from(pgn) });
  await ann.page.getByRole('combobox', { name: 'Game' }).selectOption({ index: 1 });
  await expect.poll(() => ann.scores(), PATIENCE).toEqual([13, 0]);
});

test('Zenet’s replay shows each throw, lifts the fog on hidden moves, and keeps its keys and its list', async () => {
  const ann = await site.player('Ann');
  const moves = [
    { throw: 5, from: 9 },
    { throw: 1, from: 14 },
    { throw: 3, from: 15, hidden: true },
    { throw: 2, from: 10 },
  ];
  const list = ann.page.getByRole('list', { name: 'Moves' });
  await ann.visit('replay');
  await ann.pick('Game', 'Zenet');
  await ann.page.getByLabel('Moves').fill(JSON.stringify({ game: 'zenet', moves }));
  await ann.press('Replay');
  await list.getByRole('button').first().click();
  await ann.sees('threw a 5');
  await list.getByText('(15–18)').click();
  await ann.sees('threw a 3');
  await ann.page.getByLabel('Lift the fog').uncheck();
  await ann.sees(/threw\s+in secret/);
  expect(await list.innerText()).not.toContain('18');

  await ann.move('3');
  const turn = await ann.turn();
  await ann.page.keyboard.press('ArrowLeft');
  await expect.poll(() => ann.turn(), PATIENCE).toBeLessThan(turn);
  await ann.press('First move');
  expect(await ann.scores()).toEqual([0, 0]);

  for (const [width, height] of [
    [1366, 650],
    [900, 560],
  ]) {
    await ann.page.setViewportSize({ width, height });
    expect((await list.boundingBox())?.height).toBeGreaterThan(100);
    expect((await ann.button('Next move').boundingBox())?.y).toBeLessThan(height - 40);
  }
});

test('on a phone, long names and hints stay on the screen, and two bots can be told apart', async () => {
  const ann = await site.player('W'.repeat(20), PHONE);
  const cut = (selector: string) =>
    ann.page.$$eval(selector, (all) =>
      all
        .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 1)
        .map((one) => one.textContent),
    );
  await ann.setTable({ game: 'empires', pick: { Players: '3' }, against: ['Medium bot', 'Medium bot'] });
  await ann.sees('Medium bot 2');
  expect(await cut('.players li:not(:first-child) .player-name')).toEqual([]);

  await ann.setTable({ game: 'zenet', ...HOT_SEAT });
  await ann.sees('Pass the device to');
  expect(await cut('.table, .curtain, .status')).toEqual([]);
  await ann.press(/^I am /);
  await ann.legal.first().waitFor();
  await ann.page.keyboard.press('Shift');
  await ann.page.locator('[data-target="26"]').focus();
  await ann.sees('House of Beauty');
  expect(await cut('.table, .hint, .status')).toEqual([]);
});

test('a game is played by keyboard alone and without WebGL, and an idle table draws no frames', async () => {
  const ann = await site.player('Ann', { reducedMotion: 'no-preference' });
  await ann.page.addInitScript(`{
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) { return kind.startsWith('webg') ? null : getContext.call(this, kind, ...rest); };
    const request = requestAnimationFrame;
    globalThis.framesDrawn = 0;
    globalThis.requestAnimationFrame = (draw) => (framesDrawn++, request(draw));
  }`);
  await ann.setTable(HOT_SEAT);
  await ann.legal.first().waitFor();
  const focused = () => ann.page.evaluate(() => ({ ...(document.activeElement as HTMLElement).dataset }));
  for (let presses = 0; presses < 12 && !(await focused()).target; presses++)
    await ann.page.keyboard.press('Tab');
  const { target = '' } = await focused();
  const steer = async (by: number, less: string, more: string) => {
    for (let step = 0; step < Math.abs(by); step++) await ann.page.keyboard.press(by < 0 ? less : more);
  };
  await steer('f'.charCodeAt(0) - target.charCodeAt(0), 'ArrowLeft', 'ArrowRight');
  await steer(5 - Number(target[1]), 'ArrowUp', 'ArrowDown');
  await ann.page.keyboard.press('Enter');
  await ann.reachesTurn(1);
  expect(await ann.scores()).toEqual([4, 1]);

  const framesInASecond = () =>
    ann.page.evaluate(
      'new Promise((done, _, before = framesDrawn) => setTimeout(() => done(framesDrawn - before), 1000))',
    );
  await expect.poll(framesInASecond, PATIENCE).toBe(0);
});

test('a second tab is told that the game is open elsewhere, and takes it over', async () => {
  const ann = await site.player('Ann');
  await ann.setTable(HOT_SEAT);
  await playTurns([ann], 2);
  const second = await ann.newTab();
  await second.page.goto(ann.page.url());
  await second.sees('This game is open in another tab');
  await expectAccessible(second);
  await second.press('Play here instead');
  await ann.sees('This game is open in another tab');
  await playTurns([second], 1);
  expect(await second.turn()).toBe(3);
});

test('with storage refused, the page says so and starts no game', async () => {
  const ann = await site.player('Ann');
  await ann.page.addInitScript(
    `IDBFactory.prototype.open = () => { throw new DOMException('Denied', 'SecurityError'); }`,
  );
  await ann.visit('bot/reversi');
  await ann.sees('This browser can’t save the game');
});
