import { expect, test } from 'vitest';
import { giveOrders, proofsIn } from '../support/page-games.ts';
import { expectPaidByTheRules, fundPurses } from '../support/page-payouts.ts';
import { useSite } from '../support/page-site.ts';
import { Correspondents } from '../support/page-visits.ts';

const site = useSite();
const SLOW = { timeout: 600_000 };

test(
  'a stretch of staked Zenet with proofs is played and settled by two who are never online together',
  SLOW,
  async () => {
    const players = await Promise.all(['Ann', 'Ben'].map((name) => site.player(name)));
    await fundPurses(site, players);
    const table = new Correspondents(players);
    // However the sticks fall after the quick start, the first three moves take a click and a proof each.
    await table.start({ game: 'zenet', pick: { Stake: '1 ETH' } });

    let moves = 0;
    const move = (player) => player.move().then(() => moves++);
    await table.play(move, () => moves === 1);
    const before = table.visits;
    await table.play(move, () => moves === 3);
    // A move takes three visits, or four if its seat throws again, and an answer adds up to two.
    expect(table.visits - before).toBeLessThanOrEqual(2 * 4 + 2);
    await table.play(async (player) => {
      await player.press('Resign');
      await player.answer('Resign');
    });

    await table.open(players[0]);
    const { entries } = await expectPaidByTheRules(site, players);
    expect(proofsIn(entries)).toBeGreaterThanOrEqual(2 + 3);
  },
);

test(
  'three players who are never online together play and settle two rounds of staked Empires',
  SLOW,
  async () => {
    const players = await Promise.all(['Ann', 'Ben', 'Cleo'].map((name) => site.player(name)));
    await fundPurses(site, players);
    const table = new Correspondents(players);
    await table.start({
      game: 'empires',
      pick: { Players: '3', Stake: '1 ETH' },
      against: ['A friend, by link', 'A friend, by link'],
      fill: { Rounds: '2' },
    });
    // Both guests have added to the host's keys, so the second must add again, to the first one's.
    for (const [player, text] of [
      [players[0], 'Waiting for Cleo to add to the keys'],
      [players[2], 'Waiting for the start'],
    ]) {
      await table.open(player);
      await player.sees(text);
      await player.sees('You can close this page');
      await table.close(player);
    }
    const plannedAt = new Map(players.map((player) => [player, []]));
    await table.play((player) => giveOrders(player, plannedAt.get(player).push(table.visits) - 1));
    // The form promises each of the three 4 to 6 visits a round.
    for (const [first, second] of plannedAt.values()) expect((second - first) / 3).toBeOneOf([4, 5, 6]);

    await table.open(players[0]);
    const { entries } = await expectPaidByTheRules(site, players);
    expect(proofsIn(entries)).toBeGreaterThan(5);
    expect(entries.filter(({ transaction }) => transaction).map(({ kind }) => kind)).toEqual(['settled']);
  },
);
