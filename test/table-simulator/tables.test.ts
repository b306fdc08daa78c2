import { expect, test } from 'vitest';
import { search } from './scenarios.ts';

const STAKED_ENDINGS = ['rules', 'forfeit', 'agreed', 'abort', 'expired', 'abandoned'];
const OTHERS = [
  'rules',
  'forfeit',
  'called off',
  'empty lobby',
  'deserted',
  'conceded',
  'moved',
  'rematch',
  'paid for and never signed',
  'left with no risk',
  'refuting',
  'forced',
  'out',
  'out of time',
];

test('1,500 tables with crashes, second tabs and players who leave break no check', () => {
  const seen = new Set();
  const failure = search({ tables: 1500, seed: 2 }, (world) => {
    for (const name of world.seen) seen.add(name);
  });
  expect(failure).toBeUndefined();
  const wanted = [...STAKED_ENDINGS.map((kind) => `${kind} with a stake`), ...OTHERS];
  expect(wanted.filter((name) => !seen.has(name))).toEqual([]);
});
