import { expect, test } from 'vitest';
import { nextMover } from '../support/page.ts';
import { expectPaidByTheRules, fundPurses } from '../support/page-payouts.ts';
import { useSite } from '../support/page-site.ts';

const site = useSite();

const ghosts = ({ page }) =>
  page
    .locator('[data-target][aria-label*="hidden piece"]:visible')
    .evaluateAll((places) => places.map((place) => place.getAttribute('aria-label')));

test('two browsers play a whole staked game with real proofs, through a reload while pieces are hidden', {
  timeout: 600_000,
}, async () => {
  const players = await Promise.all([site.player('Ann'), site.player('Ben')]);
  const [ann, ben] = players;
  await fundPurses(site, players);
  const link = await ann.host({ game: 'zenet', pick: { Stake: '1 ETH' } });
  await ann.sees('keys have a part from 1 of 2 seats');
  await ann.page.reload();
  await ben.join(link);

  let hasReloaded = false;
  for (let mover = await nextMover(players); mover; mover = await nextMover(players)) {
    const hidden = hasReloaded ? [] : await ghosts(mover);
    if (hidden.length > 0) {
      expect(hidden[0]).toMatch(/^\D*15\b/);
      const other = players.find((player) => player !== mover);
      expect((await ghosts(other)).filter((label) => !/your hidden piece/i.test(label))).toEqual([]);
      await mover.page.reload();
      await nextMover([mover]);
      expect(await ghosts(mover)).toEqual(hidden);
      hasReloaded = true;
    }
    const turn = await mover.turn();
    // Racing the leading piece makes for a short game.
    await mover.legal.last().click({ force: true });
    await mover.reachesTurn(turn + 1);
  }
  await Promise.all(players.map((player) => player.reaches('closed')));

  const { entries, winners, terms } = await expectPaidByTheRules(site, players);
  expect(hasReloaded).toBe(true);
  expect(terms.deltas).toHaveLength(3);
  expect(entries.filter((entry) => entry.inputs?.some((given) => given?.proof)).length).toBeGreaterThan(10);
  expect(entries.find(({ type }) => type === 'closing').kind).toBe('settled');
  await players[winners[0]].sees('You won');
});
