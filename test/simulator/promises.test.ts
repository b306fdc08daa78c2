import { expect, test } from 'vitest';
import { search } from './scenarios.ts';

test('3,000 games with loss, crashes and coalitions break no promise', () => {
  const seen = new Set();
  const failure = search({ games: 3000, seed: 2 }, ({ chain }) => {
    for (const { call, mined } of chain.history) if (mined) seen.add(call.call);
  });
  expect(failure).toBeUndefined();
  expect([...seen].sort()).toEqual([
    'advance',
    'deposit',
    'dispute',
    'play',
    'refund',
    'resume',
    'settle',
    'timeout',
  ]);
});
