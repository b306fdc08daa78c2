import { describe, test } from 'vitest';
import { ALL_HABITS } from '../support/provider.ts';
import { useHabitGames } from '../support/public-chain.ts';

const games = useHabitGames();

// One habit can hide another, as late receipts hide early ones.
describe.each(ALL_HABITS)('through a provider with %s alone', (habit) => {
  test('a staked game is paid out', () => games.playToTheEnd([habit]));
  test('a dispute is won', () => games.disputeToTheEnd([habit]));
});
