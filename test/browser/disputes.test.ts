import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { MIN_WINDOW } from '../../channel/limits.ts';
import { WINDOWS } from '../../channel/lobby/proposal.ts';
import { type Player, playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const STAKED = { pick: { Stake: '1 ETH' } };
const { refuteWindow, moveWindow } = WINDOWS.live;

/** Ben closes his tab on his own move, and Ann claims the game. */
async function claimFromAbsentBen() {
  const { ann, ben } = await site.pair(STAKED);
  await playTurns([ann, ben], 5);
  const table = ben.page.url();
  await ben.page.goto('about:blank');
  await ann.sees(/You can claim the game in 0:\d\d/);
  await ann.skipSeconds(30);
  await ann.press('Claim the game');
  await ann.sees(/Ben can still come back in the next [45]:\d\d/);
  return { ann, ben, table };
}

async function transactionsOf(player: Player) {
  await player.menu('Inspector');
  await player.pick('Show', 'Chain');
  const text = await player.page.getByRole('dialog').innerText();
  await player.answer('Close');
  return [...text.matchAll(/^\d+\. (\w+)/gm)].map(([, call]) => call);
}

test('an opponent who vanishes loses the stake', async () => {
  const { ann } = await claimFromAbsentBen();
  await expectAccessible(ann);
  await site.server.advanceTime(refuteWindow);
  await ann.sees('Last chance for Ben');
  await site.server.advanceTime(moveWindow);
  await ann.sees('Ben ran out of time. 2 ETH was paid to your wallet.');
  const purse = await ann.address();
  // The faucet gave her 100 ETH.
  await expect.poll(() => site.balance(purse), { timeout: 15_000 }).toBeGreaterThan(parseEther('100.99'));
});

test('an opponent who comes back is warned on any page, and the game resumes and ends off chain', async () => {
  const { ann, ben } = await claimFromAbsentBen();
  await ben.visit();
  await ben.press('Go to the table');
  await ben.reaches('refuting');
  await site.server.advanceTime(refuteWindow);
  await ben.sees(/Play within \d:\d\d, or you lose the game/);
  await ben.move();
  await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);

  const resumedAt = await site.anvil('eth_blockNumber');
  await playTurns([ann, ben], 4);
  expect(await site.anvil('eth_blockNumber')).toBe(resumedAt);
  await ann.press('Resign');
  await ann.answer('Resign');
  await ben.sees('Ann resigned. 2 ETH was paid to your wallet.');
  expect([...(await transactionsOf(ann)), ...(await transactionsOf(ben))]).toEqual(
    expect.arrayContaining(['dispute', 'play', 'resume', 'settle']),
  );
});

test('a stale state is refuted without the player doing anything', async () => {
  const ann = await site.player('Ann');
  await ann.setTable({ ...STAKED, against: ['Easy bot'] });
  await playTurns([ann], 3);
  await ann.reachesTurn(6);
  await ann.menu('Inspector');
  await ann.pick('Show', 'Chain');
  await ann.answer('Claim with an old state');
  await ann.move();
  await ann.reaches('refuting');
  await expect
    .poll(async () => (await transactionsOf(ann)).filter((call) => call === 'dispute').length, {
      timeout: 15_000,
    })
    .toBeGreaterThan(0);

  await site.server.advanceTime(MIN_WINDOW);
  // Her seventh move goes on chain from turn 6, and not from the stale turn 3.
  await ann.sees('Last chance for Easy bot');
  await ann.reachesTurn(7);
  expect(await transactionsOf(ann)).toContain('play');
  await site.server.advanceTime(MIN_WINDOW);
  await ann.sees('2 ETH was paid to your wallet.');
});
