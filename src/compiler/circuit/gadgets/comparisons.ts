import { firstPlaces } from '../../../proving/gates/gates.ts';
import { bitLength, corners, least, most, spanning } from '../../model/ranges.ts';
import type { Wiring } from '../model/wiring.ts';
import { bitsOf, withBits } from './bits.ts';
import {
  type Bit,
  bitOf,
  either,
  type Integer,
  integerOf,
  literal,
  NO,
  negate,
  not,
  requireNarrow,
  select,
  subtract,
  YES,
} from './integers.ts';

export function isZero(wiring: Wiring, value: Integer): Bit {
  const { min, max } = value.range;
  if (min > 0n || max < 0n) return NO;
  if (max - min > 1n) return bitOf(wiring.add({ kind: 'isZero', of: value.sum })[0]);
  return not(min < 0n ? negate(value) : value);
}

export function isEqual(wiring: Wiring, left: Integer, right: Integer): Bit {
  return isZero(wiring, subtract(left, right));
}

export function isLess(wiring: Wiring, left: Integer, right: Integer): Bit {
  const difference = subtract(left, right);
  const { min, max } = difference.range;
  if (min >= 0n || max < 0n) return max < 0n ? YES : NO;
  // At either end of a range, one value decides it.
  if (min === -1n) return isEqual(wiring, difference, literal(min));
  return max === 0n ? not(isZero(wiring, difference)) : bitsOf(wiring, difference).sign;
}

export function extreme(wiring: Wiring, name: 'min' | 'max', left: Integer, right: Integer): Integer {
  const [whenLess, otherwise] = name === 'min' ? [left, right] : [right, left];
  const { sum } = select(wiring, [[isLess(wiring, left, right), whenLess]], otherwise);
  return integerOf(sum, corners(left.range, right.range, name === 'min' ? least : most));
}

export function absolute(wiring: Wiring, value: Integer): Integer {
  const { min, max } = value.range;
  const { sum } = select(wiring, [[isLess(wiring, value, NO), negate(value)]], value);
  return integerOf(sum, { min: most(0n, most(min, -max)), max: most(max, -min) });
}

/** For each of the places from 0 to `count - 1`, whether the value is that. */
export function flagsOf(wiring: Wiring, value: Integer, count: number): Bit[] {
  const { min, max } = value.range;
  const size = max - min + 1n;
  // A flag for every value costs one constraint, and a test of one value costs two.
  if (size <= 2n || size > 2n * (least(max + 1n, BigInt(count)) - most(min, 0n)))
    return firstPlaces(count).map((place) => isEqual(wiring, value, literal(place)));
  const of = wiring.shortened(subtract(value, literal(min)).sum, Number(size));
  const flags = wiring.add({ kind: 'oneHot', of, count: Number(size) });
  return firstPlaces(count).map((place) => {
    const flag = flags[place - Number(min)];
    return flag ? bitOf(flag) : NO;
  });
}

/** The constant at `index`, which is within the table. Its bits come at no further cost. */
export function lookUp(wiring: Wiring, table: readonly bigint[], index: Integer): Integer {
  const { min, max } = requireNarrow(wiring, spanning(table.slice(Number(index.range.min))));
  const flags = flagsOf(wiring, index, table.length);
  const cases = flags.map((flag, at) => [flag, literal(table[at])] as const);
  const value = select(wiring, cases.slice(0, -1), literal(table[table.length - 1]));
  const has = (place: number): Bit => either(flags.filter((_, at) => (table[at] >> BigInt(place)) & 1n));
  const width = bitLength(most(max, -min - 1n));
  return withBits(wiring, value, { low: firstPlaces(width).map(has), sign: has(width) });
}
