import { test } from 'vitest';
import { ALL_HABITS } from '../support/provider.ts';
import { useHabitGames } from '../support/public-chain.ts';

const games = useHabitGames();

test('a staked game is paid out through a provider that has every habit', () =>
  games.playToTheEnd(ALL_HABITS));

test('a dispute is won through a provider that has every habit', () => games.disputeToTheEnd(ALL_HABITS));
