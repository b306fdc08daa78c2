// Whole numbers in a field. Each has a range that holds for every input that the circuit accepts, also in a branch
// that is not taken. No range comes near the modulus, so nothing wraps round, and no gadget needs a condition.
import {
  combine,
  constantIn,
  constantSum,
  minus,
  type Sum,
  scaled,
  signed,
  total,
} from '../../../proving/gates/sums.ts';
import { corners, join, magnitude, type Range } from '../../model/ranges.ts';
import type { Wiring } from '../model/wiring.ts';

export interface Integer {
  readonly sum: Sum;
  readonly range: Range;
}

/** An integer that is 0 or 1. */
export type Bit = Integer;

/** Leaves room below the modulus for a difference and its sign. */
export const WIDEST = 250;

export function integerOf(sum: Sum, range: Range): Integer {
  const known = constantIn(sum);
  if (known !== undefined) return literal(signed(known));
  return range.min === range.max ? literal(range.min) : { sum, range };
}

export function literal(value: bigint | number): Integer {
  return { sum: constantSum(BigInt(value)), range: { min: BigInt(value), max: BigInt(value) } };
}

export const NO: Bit = literal(0);
export const YES: Bit = literal(1);

export const bitOf = (sum: Sum): Bit => integerOf(sum, { min: 0n, max: 1n });
export const knownValue = ({ range }: Integer): bigint | undefined =>
  range.min === range.max ? range.min : undefined;

export function requireNarrow(wiring: Wiring, range: Range): Range {
  if (magnitude(range) < 1n << BigInt(WIDEST)) return range;
  return wiring.refuse(`This may need more than ${WIDEST} bits, which a circuit's numbers lack.`, 'narrow');
}

export function add(left: Integer, right: Integer): Integer {
  return integerOf(
    total([left.sum, right.sum]),
    corners(left.range, right.range, (first, second) => first + second),
  );
}

export function negate({ sum, range }: Integer): Integer {
  return { sum: scaled(sum, -1n), range: { min: -range.max, max: -range.min } };
}

export const subtract = (left: Integer, right: Integer): Integer => add(left, negate(right));

export function multiply(wiring: Wiring, left: Integer, right: Integer): Integer {
  const range = requireNarrow(
    wiring,
    corners(left.range, right.range, (first, second) => first * second),
  );
  return integerOf(wiring.product(left.sum, right.sum), range);
}

export const not = (bit: Bit): Bit => subtract(YES, bit);
export const and = (wiring: Wiring, left: Bit, right: Bit): Bit => multiply(wiring, left, right);
export const or = (wiring: Wiring, left: Bit, right: Bit): Bit => not(and(wiring, not(left), not(right)));

export function xor(wiring: Wiring, left: Bit, right: Bit): Bit {
  return bitOf(total([left.sum, right.sum, scaled(and(wiring, left, right).sum, -2n)]));
}

/** Whether any of some bits is set, given that at most one is. */
export function either(bits: readonly Bit[]): Bit {
  return bitOf(total(bits.map(({ sum }) => sum)));
}

/** At most one case may hold at a time. */
export type Cases<Result> = readonly (readonly [when: Bit, result: Result])[];

/** The result of the case that holds, or else `otherwise`. */
export function select(wiring: Wiring, cases: Cases<Integer>, otherwise: Integer): Integer {
  const open = cases.filter(([when]) => knownValue(when) !== 0n);
  const certain = open.find(([when]) => knownValue(when) === 1n);
  if (certain) return certain[1];
  const steps = open.map(
    ([when, { sum }]) => [1n, wiring.product(when.sum, minus(sum, otherwise.sum))] as const,
  );
  return integerOf(
    wiring.shortened(combine([[1n, otherwise.sum], ...steps])),
    open.reduce((range, [, result]) => join(range, result.range), otherwise.range),
  );
}
