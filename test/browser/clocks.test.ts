import { expect, test } from 'vitest';
import { PHONE, type Player, playTurns } from '../support/page.ts';
import { playShortest } from '../support/page-games.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

async function secondsShown({ page }: Player) {
  const faces = await page.getByRole('timer').allTextContents();
  return faces.map((face) => face.split(':').reduce((sum, part) => 60 * sum + Number(part), 0));
}

const SHARE_SHEET = 'navigator.share = async (data) => { globalThis.shared = data; };';

test('friends play on a clock through a reload, one runs out, and their series and record are kept', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann', PHONE), site.player('Ben')]);
  await ann.page.addInitScript(SHARE_SHEET);
  await ann.visit('new/reversi');
  await ann.pick('Stake', '1 ETH');
  await ann.sees('A game for a stake has no clock');
  const link = await ann.host({ pick: { Stake: 'None', Clock: '10+0' } });
  await ann.press('Share');
  expect(await ann.page.evaluate('shared')).toEqual({ url: link });
  await ben.page.goto(link);
  await ben.sees('10+0: 10 minutes each for the game');
  await ben.accept();
  await playTurns([ann, ben], 2);
  await ann.skipSeconds(200);
  await playTurns([ann, ben], 1);
  await ann.page.reload();
  await ann.reaches('playing');
  await ben.menu('Invite spectators');
  const cleo = await site.player('Cleo', PHONE);
  await cleo.page.goto(await ben.page.getByLabel('Link for spectators').inputValue());
  await ben.answer('Close');
  await cleo.page.getByRole('timer').first().waitFor();
  for (const player of [ann, ben, cleo]) {
    const [first, second] = await secondsShown(player);
    expect([first <= 400, second > 400]).toEqual([true, true]);
  }
  await expectAccessible(ann);
  await cleo.leave();

  await ben.skipSeconds(600);
  await Promise.all([ann.sees('Ben ran out of time.'), ben.sees('You ran out of time.')]);
  await ben.sees('Series: Ann 1, Ben 0');
  for (const player of [ann, ben]) await player.press('Rematch');
  await ben.sees('Your record against Ann: 0 won, 1 lost');
  await ann.reaches('playing');
  await playShortest([ben, ann]);
  await ann.sees('Series: Ben 1, Ann 1');

  await ann.visit('games');
  await ann.sees('0 – 13');
  await ann.page.getByRole('region', { name: 'Rivals' }).getByText('1 won, 1 lost').waitFor();
  await expectAccessible(ann);
  await ann.button('Play again').first().click();
  await ann.press('Create link');
  await ann.sees('10+0');
});

test('people at one device have names, a colour by chance and clocks that wait behind the curtain', async () => {
  const ann = await site.player('Ann');
  await ann.page.addInitScript('{ const { random } = Math; Math.random = () => 0.5 + random() / 2; }');
  await ann.setTable({
    game: 'zenet',
    pick: { 'You play': 'Random', Clock: 'Your own' },
    against: ['Someone at this device'],
    fill: { 'Their name': 'Ben', 'Minutes each': '7.5' },
  });
  await ann.sees('Pass the device to Ben');
  expect(await ann.page.locator('.player-name').allTextContents()).toEqual(['Ben', 'Ann']);
  await ann.page.locator('.clock.ticking').waitFor({ state: 'detached' });
  await ann.skipSeconds(1000);
  await ann.press('I am Ben');
  await ann.page.locator('.clock.ticking').waitFor();
  expect((await secondsShown(ann)).map((seconds) => seconds > 400 && seconds <= 450)).toEqual([true, true]);

  await ann.visit('new/reversi/here');
  expect(await ann.page.getByLabel('Their name').inputValue()).toBe('Ben');
  await ann.visit();
  const card = ann.page.locator('[data-game=reversi]');
  await card.getByLabel('Bot’s level').selectOption('Easy');
  await ann.page.reload();
  await card.getByRole('link', { name: 'Play a bot' }).click();
  await ann.sees('Easy bot');
});
