import { expect, test } from 'vitest';
import { secureEntropy } from '../../src/index.ts';

test('secure words never repeat, and use all 256 bits', () => {
  const words = Array.from({ length: 200 }, secureEntropy);
  expect(new Set(words).size).toBe(200);
  expect(words.reduce((all, word) => all | word)).toBe(2n ** 256n - 1n);
  expect(words.filter((word) => word < 2n ** 192n)).toEqual([]);
});
