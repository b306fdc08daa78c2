import { describe, test } from 'vitest';
import { ALL_HABITS } from '../support/provider.ts';
import { disputeToTheEnd, playToTheEnd } from '../support/public-chain.ts';

// One habit can hide another, as late receipts hide early ones.
describe.concurrent.each(ALL_HABITS)('through a provider with %s alone', (habit) => {
  test('a staked game is paid out', () => playToTheEnd([habit]));
  test('a dispute is won', () => disputeToTheEnd([habit]));
});
