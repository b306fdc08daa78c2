import { expect, test } from 'vitest';
import { PATIENCE, PHONE, type Player } from '../support/page.ts';
import { playUntilProved, readyButton } from '../support/page-games.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();

/** The board as a screen reader gets it. */
const labels = ({ page }: Player) =>
  page.locator('[data-target]:visible').evaluateAll((places) => places.map(({ ariaLabel }) => ariaLabel));

const hiders = async (player: Player) => (await labels(player)).join().match(/\w+(?= hidden piece)/g) ?? [];

/** Presses Tab until the keyboard's focus matches the selector. */
async function tabTo({ page }: Player, selector: string) {
  for (let presses = 0; presses < 40; presses++) {
    if (await page.locator(`:is(${selector}):focus`).count()) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${selector}.`);
}

/** Turns the phone on its side, where the board takes the whole height and no control is cut off. */
async function expectRoomSideways({ page }: Player) {
  const { width: height, height: width } = PHONE.viewport;
  await page.setViewportSize({ width, height });
  expect((await page.locator('.table-top').boundingBox())?.height).toBe(height);
  expect(await page.locator('.side').evaluate((side) => side.scrollWidth - side.clientWidth)).toBe(0);
}

async function moveByKeyboard(player: Player) {
  const { page } = player;
  const mustPass = await page.locator('[data-target=pass][data-legal]').count();
  await tabTo(player, mustPass ? '[data-target=pass]' : '[role=group] > [data-target]');
  if (!mustPass) await page.keyboard.press('Home');
  await page.keyboard.press('Enter');
}

/** Both seats hide a piece after Zenet's first move, whatever it is. */
async function hidersInReplay(player: Player) {
  await player.page.locator('.table:has(.review) [data-target]').first().waitFor();
  await player.page.locator('.moves button[title]').first().click();
  return (await hiders(player)).sort();
}

test('Zenet shows its download, is played by touch and by keyboard, and two peers lift its fog', {
  timeout: 300_000,
}, async () => {
  const [ann, ben] = await Promise.all([site.player('Ann', PHONE), site.player('Ben')]);
  const players = [ann, ben];
  const progress = ben.page.getByRole('progressbar', { name: 'Download' });
  await ben.page.context().route('**/move.zkey*', async (route) => {
    await progress.waitFor();
    await route.continue();
  });
  await ben.join(await ann.host({ game: 'zenet' }));

  await playUntilProved(players, (mover) => (mover === ann ? ann.legal.first().tap() : moveByKeyboard(ben)));
  await expectAccessible(ann);
  await expectRoomSideways(ann);
  await ben.menu('Invite spectators');
  const cleo = await site.player('Cleo');
  await cleo.page.goto(await ben.page.getByLabel('Link for spectators').inputValue());
  await ben.answer('Close');
  await cleo.reachesTurn(await ben.turn());
  expect(await cleo.page.getByLabel('Lift the fog').count()).toBe(0);
  await cleo.page.close();
  await ben.press('Resign');
  await ben.answer('Resign');

  // Ann is the first to leave the table, and is away when Ben shares.
  await ann.press('Replay');
  await ann.sees('The hidden moves of Ben are missing');
  await ann.button('Show my hidden moves').waitFor();
  await expect.poll(() => hidersInReplay(ann), PATIENCE).toEqual(['Cones']);
  const replay = ann.page.url();
  await ann.visit('games');
  await ben.press('Show my hidden moves');
  await ben.sees('Your hidden moves now show');
  await ben.press('Replay');
  await ann.page.goto(replay);
  await ann.press('Show my hidden moves');
  for (const player of players) {
    await player.sees('The arrow keys step through the game');
    await expect.poll(() => hidersInReplay(player), PATIENCE).toEqual(['Cones', 'Spools']);
    await player.page.getByLabel('Lift the fog').uncheck();
    expect(await hiders(player)).toEqual([]);
  }
});

test('Empires is planned by touch and by keyboard, and a plan outlasts a reload in its own tab only', async () => {
  const ann = await site.player('Ann', PHONE);
  const action = (name: string) => ann.page.locator(`[data-action=${name}]:enabled`);
  await ann.setTable({ game: 'empires', pick: { Map: 'Small grid' }, against: ['Easy bot'] });
  await action('ready').waitFor();
  const unplanned = await labels(ann);
  for (const tool of ['hide', 'deploy', 'march']) {
    await action(tool).tap();
    await ann.legal.first().tap();
  }
  await ann.legal.last().tap();
  await expectAccessible(ann);
  await ann.page.keyboard.press('Escape');
  const planned = await labels(ann);
  expect(planned).not.toEqual(unplanned);
  await ann.page.reload();
  await action('ready').waitFor();
  expect(await labels(ann)).toEqual(planned);
  await action('ready').tap();
  await action('ready-anyway').tap();

  await readyButton(ann, 1).waitFor();
  await ann.sees(/Round 1: (no change|an even trade|Red\s[+−]\d, Blue\s[+−]\d)/);
  const fresh = await labels(ann);
  await tabTo(ann, '[data-target]');
  for (const key of ['Home', 'Enter', 'm', 'Home', 'Enter', 'Home', 'Enter'])
    await ann.page.keyboard.press(key);
  await ann.sees(/^March 1: /);
  await expectRoomSideways(ann);

  const second = await ann.newTab();
  await second.page.goto(ann.page.url());
  await second.press('Play here instead');
  await second.page.locator('[data-action=ready]:enabled').waitFor();
  expect(await labels(second)).toEqual(fresh);
  await tabTo(second, '[data-action=ready]');
  for (const key of ['Enter', 'Tab', 'Enter']) await second.page.keyboard.press(key);
  await second.page.locator('.empires[data-round="2"]').waitFor();
});
