import { expect, test } from 'vitest';
import { kindOf, search } from './scenarios.ts';

test('3,000 games with loss, crashes, mail, put-outs and coalitions break no promise', () => {
  const seen = new Set();
  const kinds = new Set();
  const failure = search({ games: 3000, seed: 2 }, (world) => {
    kinds.add(kindOf(world));
    for (const { call, mined } of world.chain.history) if (mined) seen.add(call.call);
  });
  expect(failure).toBeUndefined();
  expect([...kinds]).toEqual(
    expect.arrayContaining([
      'settled, by mail',
      'put out by one',
      'put out by several',
      'put out by several, by mail',
    ]),
  );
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
