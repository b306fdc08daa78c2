import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { MIN_WINDOW } from '../../channel/model/limits.ts';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { fundingSeconds } from '../../channel/table/life/funding-time.ts';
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
  await ann.sees('You have claimed the game');
  // Both windows, as one wait.
  await ann.sees(/Ben can still come back and move in the next (9|10):\d\d/);
  return { ann, ben, table };
}

async function inspectChain(player: Player) {
  await player.menu('Inspector');
  await player.pick('Show', 'Chain');
  await player.sees('Next move');
  const text = await player.page.getByRole('dialog').innerText();
  await player.answer('Close');
  return text;
}

async function transactionsOf(player: Player) {
  return [...(await inspectChain(player)).matchAll(/^\d+\. (\w+)/gm)].map(([, call]) => call);
}

test('an opponent who vanishes loses the stake', async () => {
  const { ann } = await claimFromAbsentBen();
  await expectAccessible(ann);
  await site.server.advanceTime(refuteWindow);
  await ann.sees('Last chance for Ben');
  await expectAccessible(ann);
  await site.server.advanceTime(moveWindow);
  await ann.sees('Ben ran out of time. 2 ETH was paid to your wallet.');
  const purse = await ann.address();
  // The faucet gave her 100 ETH.
  await expect.poll(() => site.balance(purse), { timeout: 15_000 }).toBeGreaterThan(parseEther('100.99'));
});

test('an opponent who comes back is warned on any page, and the game resumes and ends off chain', async () => {
  const { ann, ben } = await claimFromAbsentBen();
  await ben.visit();
  await ben.sees('An opponent has asked for the win');
  await expectAccessible(ben);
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

test('the inspector makes a bot claim with a stale state, which is refuted unasked, and prices a move truly', async () => {
  const ann = await site.player('Ann');
  await ann.setTable({ ...STAKED, against: ['Easy bot'] });
  await playTurns([ann], 3);
  await ann.reachesTurn(6);
  await ann.menu('Inspector');
  await ann.pick('Show', 'Chain');
  await ann.answer('Claim with an old state');
  await ann.page.getByRole('dialog').waitFor({ state: 'hidden' });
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
  const chain = (await inspectChain(ann)).replaceAll(',', '');
  const [paid, foretold] = [/\d\. play\s+(\d+) gas/, /Next move\s+about (\d+) gas/].map((figure) =>
    Number(figure.exec(chain)?.[1]),
  );
  expect(Math.abs(foretold / paid - 1)).toBeLessThan(0.1);
  await site.server.advanceTime(MIN_WINDOW);
  await ann.sees('2 ETH was paid to your wallet.');
});

test('a host whose friend never pays in gets the stake back', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  // Of Ben's requests, only the deposit is a signed transaction that names the adjudicator.
  const deposit = new RegExp(
    `eth_sendRawTransaction.*${site.server.manifest.adjudicator.address.slice(2)}`,
    'i',
  );
  await ben.page.route('**/rpc', (route) =>
    deposit.test(route.request().postData() ?? '') ? route.abort() : route.continue(),
  );
  await ben.page.goto(await ann.host({ pick: { ...STAKED.pick, Pace: 'Correspondence' } }));
  await ben.sees('3 days');
  await ben.accept();
  await ann.sees('Waiting for Ben to pay in');
  await ben.page.goto('about:blank');
  await expectAccessible(ann);
  await site.server.advanceTime(fundingSeconds(WINDOWS.correspondence).most);
  await ann.page.reload();
  await ann.sees('Any stake that you paid is back in your wallet.');
  const purse = await ann.address();
  await expect.poll(() => site.balance(purse), { timeout: 15_000 }).toBeGreaterThan(parseEther('99.99'));
  expect(await site.balance(purse)).toBeLessThan(parseEther('100'));
});
