import { expect, test } from 'vitest';
import { selfPlay } from './self-play.ts';

function winsAgainstRandom(level) {
  const seeds = Array.from({ length: 100 }, (_, seed) => seed);
  return seeds.filter((seed) => selfPlay(seed, [1, 1].with(seed % 2, level)).winner === seed % 2).length;
}

test('the top level beats random play in at least 75 of 100 games', () => {
  expect(winsAgainstRandom(3)).toBeGreaterThanOrEqual(75);
});

test('the middle level beats random play too', () => {
  expect(winsAgainstRandom(2)).toBeGreaterThanOrEqual(65);
});
