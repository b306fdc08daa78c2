import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { playTurns } from '../support/page.ts';
import { expectAccessible, useSite } from '../support/page-site.ts';

const site = useSite();
const FUNDS = parseEther('10');
const FEES = parseEther('0.005');

test('two browsers play a whole staked game over a data channel, through a reload, and the winner is paid', async () => {
  const [ann, ben] = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const purses = [await ann.address(), await ben.address()];
  for (const purse of purses) await site.server.fund(purse, FUNDS);
  const pot = site.server.manifest.adjudicator.address;
  const held = await site.balance(pot);

  const link = await ann.host({ pick: { Stake: '1 ETH' } });
  await ann.sees('This link works only on this computer');
  await expectAccessible(ann);
  await ben.page.goto(link);
  await ben.sees('Ann invites you to Reversi');
  await ben.sees('for a pot of 2 ETH');
  await expectAccessible(ben);
  await ben.accept();
  await Promise.all([ann.reaches('playing'), ben.reaches('playing')]);
  expect(await site.balance(pot)).toBe(held + parseEther('2'));
  const fundedAt = await site.anvil('eth_blockNumber');

  async function playDirectly(turns: number) {
    await Promise.all([ann.sees('connected directly'), ben.sees('connected directly')]);
    const before = await Promise.all([ann.sent(), ben.sent()]);
    await playTurns([ann, ben], turns);
    for (const [index, after] of (await Promise.all([ann.sent(), ben.sent()])).entries()) {
      expect(after.dataChannel - before[index].dataChannel).toBeGreaterThanOrEqual(turns);
      // Only the last of the signalling may cross the relay.
      expect(after.webSocket - before[index].webSocket).toBeLessThan(5);
    }
  }
  await playDirectly(25);
  const midway = await ben.scores();
  await ben.page.reload();
  await ben.reachesTurn(25);
  expect(await ben.scores()).toEqual(midway);
  await playDirectly(25);
  expect(await site.anvil('eth_blockNumber')).toBe(fundedAt);

  await playTurns([ann, ben]);
  await Promise.all([ann.reaches('closed'), ben.reaches('closed')]);
  const scores = await ann.scores();
  expect(await ben.scores()).toEqual(scores);
  const winner = scores[0] > scores[1] ? 0 : 1;
  await [ann, ben][winner].sees('You won');
  await [ann, ben][winner].sees('2 ETH was paid to your wallet');
  await [ben, ann][winner].sees(`2 ETH went to ${[ann, ben][winner].name}`);
  expect(await site.balance(pot)).toBe(held);
  for (const [seat, purse] of purses.entries()) {
    const due = FUNDS + parseEther(seat === winner ? '1' : '-1');
    await expect.poll(() => site.balance(purse), { timeout: 15_000 }).toBeGreaterThan(due - FEES);
    expect(await site.balance(purse)).toBeLessThan(due);
  }
});

test('the link in a second tab of the same browser is a second player, and each tab keeps its seat', async () => {
  const ann = await site.player('Ann');
  const link = await ann.host({ pick: { Stake: '0.1 ETH' } });
  const twin = await ann.newTab('Twin');
  await twin.join(link);
  await playTurns([ann, twin], 3);
  await Promise.all([ann.page.reload(), twin.page.reload()]);
  await twin.sees('Your move');
  await ann.sees('Twin is thinking');
  await twin.press('Resign');
  await twin.answer('Resign');
  await ann.sees('Twin resigned. 0.2 ETH was paid to your wallet.');
  expect(twin.errors).toEqual([]);
});
