import { expect, test } from 'vitest';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { expectMover, nextMover, PHONE, type Player, takeTurn } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite({
  games: [
    ...['connect-four', 'dice-auction', 'battleship', 'chess', 'liars-dice'].map(
      (name) => `examples/${name}`,
    ),
    'test/authoring/bluff',
  ],
});
const { refuteWindow, moveWindow } = WINDOWS.live;
const staked = (game: string, against: string[] = []) =>
  site.pair({ game, against, pick: { Stake: '1 ETH' } });

async function play(player: Player, target?: string) {
  await takeTurn(await expectMover([player]), () => player.move(target));
}

/** Ben closes his tab while he is awaited, and Ann waits out both windows. */
async function outlast(ann: Player, ben: Player, { byHand = true, answers = 0 } = {}) {
  await nextMover([ben]);
  await ben.page.goto('about:blank');
  await ann.sees(/ in 0:\d\d/);
  await ann.skipSeconds(30);
  if (byHand) await ann.press('Claim the game');
  await ann.reaches('refuting');
  const firstBlock = await site.anvil('eth_blockNumber');
  await site.server.advanceTime(refuteWindow);
  // The other awaited seats must get their inputs on chain before the clock moves on.
  const logs = () =>
    site.anvil('eth_getLogs', { fromBlock: `0x${(Number(firstBlock) + 1).toString(16)}`, toBlock: 'latest' });
  await expect
    .poll(async () => (await logs())?.length ?? 0, { timeout: 30_000 })
    .toBeGreaterThanOrEqual(answers);
  await ann.sees('Last chance for Ben');
  await site.server.advanceTime(moveWindow);
}

test('Connect Four is won from the keyboard, and its rematch against a vanished opponent', async () => {
  const { ann, ben } = await staked('connect-four');
  await nextMover([ann]);
  await expectAccessible(ann);
  await ann.page.getByRole('button', { name: 'Row 0, column 0: nobody' }).focus();
  await ann.page.keyboard.press('ArrowRight');
  for (let disc = 0; disc < 4; disc++) {
    await nextMover([ann]);
    await ann.page.keyboard.press('Enter');
    if (disc < 3) await play(ben, 'board-0-5');
    await ann.reachesTurn(Math.min(2 * disc + 2, 7));
  }
  await ben.page.getByRole('button', { name: 'Row 2, column 1: Red' }).waitFor();
  await ann.sees('2 ETH was paid to your wallet.');

  await ann.press('Rematch');
  await ben.press(/rematch/i);
  await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);
  await play(ben);
  await play(ann);
  await outlast(ann, ben);
  await ann.sees('Ben ran out of time. 2 ETH was paid to your wallet.');
});

test('the dice auction goes on without a seat that vanishes, and pays the rest', async () => {
  const { ann, ben } = await staked('dice-auction', ['A friend, by link', 'Easy bot']);
  await nextMover([ann]);
  await expectAccessible(ann);
  await ann.move('bid 13');
  await nextMover([ben]);
  expect(await ben.page.locator('main').innerText()).not.toContain('bid 13');
  await play(ben, 'bid 1');
  await ben.sees('Ann: bid 13 · Ben: bid 1');
  await nextMover([ann]);
  expect(await ann.legal.allTextContents()).toEqual(['0', '1', '2']);
  await ann.move('bid 0');
  await outlast(ann, ben, { byHand: false, answers: 2 });
  await ann.sees('Ben left');
  await ann.reaches('playing');
  while (await nextMover([ann])) await play(ann, 'bid 0');
  await ann.sees(/(3|1\.5) ETH (was paid to your wallet|went to Easy bot)/);
});

test('Battleship proves fleets and answers, and pays out against a vanished opponent', async () => {
  const { ann, ben } = await staked('battleship');
  await ben.button('Ready').waitFor();
  await expectAccessible(ben);
  const ships = await ben.page
    .getByRole('button', { name: /, ship$/ })
    .evaluateAll((cells) => cells.map(({ ariaLabel }) => `${ariaLabel}`.slice(0, 2)));
  expect(ships).toHaveLength(12);
  await Promise.all([ann.press('Ready'), ben.press('Ready')]);
  await play(ann, ships[0]);
  await ann.sees(`${ships[0]} hit`);
  expect(await ann.page.locator('.ship').count()).toBe(12);
  await play(ben);
  const water = ['A1', 'B2', 'C3', 'D4', 'E5', 'F6', 'G7', 'H8'].find((square) => !ships.includes(square));
  await play(ann, water);
  await ann.sees(`${water} miss`);
  await expectAccessible(ann);
  await outlast(ann, ben);
  await ann.sees('Ben ran out of time. 2 ETH was paid to your wallet.');
});

test('liar’s dice shows each player only their own dice, lifts the cups by itself, and survives a reload', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann', PHONE), site.player('Ben')]);
  await ben.join(await ann.host({ game: 'liars-dice', pick: { Stake: '1 ETH' } }));
  const diceOf = (player: Player) =>
    player.page
      .locator('.general-hidden .general-die')
      .evaluateAll((dice) => dice.map(({ ariaLabel }) => `${ariaLabel}`.match(/[1-6]$/)[0]));
  await nextMover([ann]);
  const thrown = await diceOf(ann);
  expect(thrown).toHaveLength(5);
  await ann.page.reload();
  await nextMover([ann]);
  expect(await diceOf(ann)).toEqual(thrown);
  await expectAccessible(ann);
  for (const [label, option] of [
    ['Kind', 'bid'],
    ['Count', '10'],
    ['Face', '6'],
  ])
    await ann.page.locator('form label', { hasText: label }).locator('select').selectOption(option);
  await play(ann, 'play');
  await play(ben, 'liar');
  // Ten sixes all but never fall, so Ann loses a die and bids again.
  await nextMover([ann]);
  for (const player of [ann, ben]) await player.sees(/show \(dice/);
  await play(ann, 'play');
  await outlast(ann, ben);
  await ann.sees('2 ETH was paid to your wallet.');
});

test('chess is played by taps on a phone, with a promotion, and pays out against a vanished opponent', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann', PHONE), site.player('Ben')]);
  await ben.join(await ann.host({ game: 'chess', pick: { Stake: '1 ETH' } }));
  const targets = () => ann.legal.evaluateAll((squares) => squares.map(({ dataset }) => dataset.target));
  for (const [turn, move] of 'e2e4 d7d5 e4d5 c7c6 d5c6 g8f6 c6b7 e7e6'.split(' ').entries()) {
    const player = await nextMover([ann, ben]);
    await player.move(move.slice(0, 2));
    if (turn === 2) expect((await targets()).sort()).toEqual(['d5', 'e5']);
    await player.move(move.slice(2));
    await Promise.all([ann.reachesTurn(turn + 1), ben.reachesTurn(turn + 1)]);
  }
  await ann.move('b7');
  await ann.move('a8');
  await expectAccessible(ann);
  await play(ann, 'from b7, to a8, promotion knight');
  await ben.page.getByRole('button', { name: 'a8: side White, kind knight' }).waitFor();
  await outlast(ann, ben);
  await ann.sees('Ben ran out of time. 2 ETH was paid to your wallet.');
});

test('a game with `evaluate` and no bot of its own gets a review, and can be played on', async () => {
  const ann = await site.player('Ann');
  await ann.setTable({ game: 'chess', against: ['Someone at this device'] });
  for (const move of ['f2f3', 'e7e5', 'g2g4', 'd8h4']) {
    await nextMover([ann]);
    await ann.move(move.slice(0, 2));
    await play(ann, move.slice(2));
  }
  await ann.page.locator('.status.won, .status.over').waitFor();
  await ann.press('My games');
  await ann.press(/^Chess/);
  await ann.sees('has a forced win');
  await ann.press('Next mistake');
  await ann.sees(/A blunder: .*g2.*g4/);
  await ann.press('Show it');
  await ann.sees('About even');
  await ann.press('Play on');
  await ann.answer('Start the game');
  await ann.sees('Your move');
  expect(await ann.turn()).toBe(3);
});

test('a form for named moves changes with the kind, and stands clear of the grid', async () => {
  const { ann, ben } = await site.pair({ game: 'bluff' });
  const choose = (player: Player, label: string, option: string) =>
    player.page.locator('form label', { hasText: label }).locator('select').selectOption(option);
  await nextMover([ann]);
  const [grid, panel] = await Promise.all(
    ['.general-grid', '.general-choices'].map((part) => ann.page.locator(part).boundingBox()),
  );
  expect(panel.x).toBeGreaterThan(grid.x + grid.width);
  await ann.page.getByRole('button', { name: 'Row 0, column 0: P', exact: true }).waitFor();
  await choose(ann, 'Kind', 'bid');
  await choose(ann, 'Count', '2');
  await choose(ann, 'Given', 'yes');
  await ann.page.getByRole('spinbutton').fill('40');
  await play(ann, 'play');
  await nextMover([ben]);
  await choose(ben, 'Kind', 'show');
  await choose(ben, 'How many', '1');
  await choose(ben, 'Dice 0', '5');
  await choose(ben, 'How many', '2');
  await choose(ben, 'Dice 1', '6');
  await play(ben, 'play');
  await nextMover([ann]);
  await choose(ann, 'Kind', 'liar');
  await play(ann, 'play');
  for (const move of ['bid (count 2, face 40)', 'show (dice (5, 6))']) await ben.sees(move);
  await ben.page.locator('.general-list li').getByText('liar').waitFor();
});
