import { parseEther } from 'viem';
import { expect, test } from 'vitest';
import { readAmount } from '../../web/wallet/amount.ts';

test.each([
  ['.5', '0.5'],
  ['0,5', '0.5'],
  [',5', '0.5'],
  [' 2. ', '2'],
  ['0,125', '0.125'],
  ['1,25', '1.25'],
  ['1000,125', '1000.125'],
])('"%s" is %s ETH', (typed, ether) => {
  expect(readAmount(typed)).toBe(parseEther(ether));
});

test('a comma that may part thousands is refused, with both meanings', () => {
  expect(readAmount('12,500')).toContain('12.5 or 12500');
});

test.each(['', '.', '-1', '1e3', '1,000.5', '1 000', `0.${'1'.repeat(19)}`])('"%s" is no amount', (typed) => {
  expect(readAmount(typed)).toContain('Type an amount');
});
