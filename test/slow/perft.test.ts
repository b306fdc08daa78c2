import { expect, test } from 'vitest';
import { perft } from '../reversi/perft.ts';

test.each([
  [9, 3_005_288],
  [10, 24_571_284],
])('Reversi has the published number of move paths at depth %i', (depth, paths) => {
  expect(perft(depth)).toBe(paths);
});
