import { bitLength, least, most } from '../../model/ranges.ts';
import type { Wiring } from '../model/wiring.ts';
import { bitsOf, unsigned } from './bits.ts';
import { absolute, isLess, isZero } from './comparisons.ts';
import {
  add,
  and,
  type Bit,
  type Integer,
  integerOf,
  knownValue,
  literal,
  NO,
  negate,
  not,
  requireNarrow,
  select,
  subtract,
  xor,
} from './integers.ts';

/** Of a dividend that is not negative, by a divisor of at least 1. */
function divideUnsigned(wiring: Wiring, dividend: Integer, divisor: Integer): [Integer, Integer] {
  const [whole, part] = [knownValue(dividend), knownValue(divisor)];
  if (whole !== undefined && part !== undefined) return [literal(whole / part), literal(whole % part)];
  const highest = dividend.range.max / divisor.range.min;
  if (highest === 0n) return [NO, dividend];
  const narrow = bitLength(divisor.range.max - 1n);
  if (part === 1n << BigInt(narrow)) {
    const { low } = bitsOf(wiring, dividend);
    return [unsigned(wiring, low.slice(narrow)), unsigned(wiring, low.slice(0, narrow))];
  }
  const wide = bitLength(highest);
  requireNarrow(wiring, { min: 0n, max: (1n << BigInt(wide + narrow)) - 1n });
  const [quotient, remainder] = wiring.add({
    kind: 'divide',
    dividend: dividend.sum,
    divisor: divisor.sum,
    wide,
    narrow,
  });
  return [
    integerOf(quotient, { min: dividend.range.min / divisor.range.max, max: highest }),
    integerOf(remainder, { min: 0n, max: least(dividend.range.max, divisor.range.max - 1n) }),
  ];
}

export type DivisionResult = 'trunc' | 'floor' | 'ceil' | 'remainder';

/** As JavaScript divides. A divisor of zero counts as one, and is for the caller to refuse. */
export function divide(wiring: Wiring, wanted: DivisionResult, dividend: Integer, divisor: Integer): Integer {
  const size = absolute(wiring, divisor);
  const atLeastOne = integerOf(add(size, isZero(wiring, divisor)).sum, {
    min: most(size.range.min, 1n),
    max: most(size.range.max, 1n),
  });
  const [quotient, remainder] = divideUnsigned(wiring, absolute(wiring, dividend), atLeastOne);
  const withSign = (isNegative: Bit, value: Integer): Integer =>
    select(wiring, [[isNegative, negate(value)]], value);
  const startsNegative = isLess(wiring, dividend, NO);
  if (wanted === 'remainder') return withSign(startsNegative, remainder);
  const isNegative = xor(wiring, startsNegative, isLess(wiring, divisor, NO));
  const truncated = withSign(isNegative, quotient);
  const hasRest = not(isZero(wiring, remainder));
  if (wanted === 'floor') return subtract(truncated, and(wiring, isNegative, hasRest));
  return wanted === 'ceil' ? add(truncated, and(wiring, not(isNegative), hasRest)) : truncated;
}
