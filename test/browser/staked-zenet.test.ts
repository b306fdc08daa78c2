import { expect, test } from 'vitest';
import { playedSteps } from '../../channel/transcript/history.ts';
import zenet from '../../games/zenet/rules.ts';
import { expectMover, nextMover, PATIENCE, takeTurn } from '../support/page.ts';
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

  await expectMover([ann]);
  const hidden = await ghosts(ann);
  expect(hidden).toEqual([expect.stringMatching(/^Square 15, .*your hidden piece/)]);
  await expect
    .poll(() => ghosts(ben), PATIENCE)
    .toEqual([expect.stringMatching(/^Square 15, [^,]+, your hidden piece$/)]);
  await ann.page.reload();
  await expectMover([ann]);
  expect(await ghosts(ann)).toEqual(hidden);

  // Racing the leading piece makes for a short game.
  for (let mover = await nextMover(players); mover; mover = await nextMover(players))
    await takeTurn(mover, ({ legal }) => legal.last().click({ force: true }));
  await Promise.all(players.map((player) => player.reaches('closed')));

  const { entries, winners, terms } = await expectPaidByTheRules(site, players);
  expect(terms.deltas).toHaveLength(3);
  const givenWhileHiding = playedSteps(zenet, entries).flatMap(({ entry, played: { kind, before } }) =>
    entry.inputs.filter((given, seat) => given && kind === 'play' && before.state.hiddenCount[seat] > 0),
  );
  // However the sticks fall, the first three moves are made with a piece hidden.
  expect(givenWhileHiding.length).toBeGreaterThanOrEqual(3);
  expect(givenWhileHiding.filter(({ proof }) => !proof)).toEqual([]);
  expect(entries.find(({ type }) => type === 'closing').kind).toBe('settled');
  await players[winners[0]].sees('You won');
});
