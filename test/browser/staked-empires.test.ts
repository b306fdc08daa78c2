import { expect, test } from 'vitest';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { giveOrders, pressReady, proofsIn, readyButton } from '../support/page-games.ts';
import { expectPaidByTheRules, fundPurses } from '../support/page-payouts.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();
const SLOW = { timeout: 90_000 };

async function tableOfFour() {
  const players = await Promise.all(['Ann', 'Ben', 'Cleo', 'Dev'].map((name) => site.player(name)));
  await fundPurses(site, players);
  const [host, ...guests] = players;
  const against = guests.map(() => 'A friend, by link');
  const link = await host.host({
    game: 'empires',
    pick: { Players: '4', Stake: '1 ETH' },
    against,
    fill: { Rounds: '2' },
  });
  for (const guest of guests) await guest.join(link);
  return players;
}

test('four browsers play a staked game with fog to its end, and the payouts are right', {
  timeout: 300_000,
}, async () => {
  const players = await tableOfFour();
  for (const round of [0, 1]) await Promise.all(players.map((player) => giveOrders(player, round)));
  await Promise.all(players.map((player) => player.reaches('closed', SLOW.timeout)));
  const { entries } = await expectPaidByTheRules(site, players);
  expect(proofsIn(entries)).toBeGreaterThan(8);
  expect(entries.filter(({ transaction }) => transaction).map(({ kind }) => kind)).toEqual(['settled']);
});

test('one of four vanishes and forfeits on chain, and the other three resume off chain and settle', {
  timeout: 300_000,
}, async () => {
  const players = await tableOfFour();
  await Promise.all(players.map((player) => giveOrders(player, 0)));
  const [ann, ben, cleo, dev] = players;
  const staying = [ann, ben, dev];
  // A page shows the new round before its signature has left, so Cleo stays until all can plan.
  await Promise.all(players.map((player) => readyButton(player, 1).waitFor(SLOW)));
  await cleo.page.goto('about:blank');
  await Promise.all(staying.map((player) => giveOrders(player, 1)));
  await ann.sees('The rest of you can carry on in');
  await ann.skipSeconds(30);
  await ben.sees('The game is paused');
  await site.server.advanceTime(WINDOWS.live.refuteWindow);
  await Promise.all(staying.map((player) => player.sees('Last chance for Cleo')));
  await site.server.advanceTime(WINDOWS.live.moveWindow);
  await Promise.all(staying.map((player) => player.reaches('playing')));
  // The forfeit dropped the step's seals; the plans are still on the table.
  await Promise.all(staying.map((player) => pressReady(player, SLOW)));
  await Promise.all(staying.map((player) => player.reaches('closed', SLOW.timeout)));

  const { entries, terms, winners } = await expectPaidByTheRules(site, staying);
  const gone = terms.seats.findIndex(({ name }) => name === 'Cleo');
  expect(winners).not.toContain(gone);
  expect(entries.flatMap(({ timedOut }) => timedOut || [])).toEqual([1 << gone]);
  expect(entries.findLast(({ type }) => type === 'step')).toMatchObject({
    epoch: 1,
    signatures: expect.arrayContaining([expect.anything()]),
  });
  expect(entries.find(({ type }) => type === 'closing').kind).toBe('settled');
});
