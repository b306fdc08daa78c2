import type { Program } from '../model/program.ts';
import {
  bitLength,
  clamp,
  corners,
  fits,
  INT32,
  least,
  magnitude,
  most,
  ones,
  type Range,
  SAFE,
} from '../model/ranges.ts';
import { NUMBER } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { runtime } from '../solidity/runtime.ts';
import { call } from '../solidity/text.ts';
import type { Rounding } from '../source/call-forms.ts';

type Apply = (left: bigint, right: bigint) => bigint;

/** The operators that are monotonic in each operand, for working out ranges. */
export const MONOTONIC: Record<string, Apply> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '<<': (left, right) => left << least(right, 256n),
  '>>': (left, right) => left >> least(right, 256n),
};

const SHIFT_COUNTS: Range = { min: 0n, max: 31n };
const UINT32: Range = { min: 0n, max: ones(32) };

/** An operator on two numbers, with TypeScript's result or a revert. `/` rounds towards zero. */
export function onNumbers(program: Program, operator: string, left: Value, right: Value): Value {
  const code = `(${left.code} ${operator} ${right.code})`;
  switch (operator) {
    case '+':
    case '-':
    case '*': {
      const range = corners(left.range, right.range, MONOTONIC[operator]);
      return computed(
        NUMBER,
        fits(range, SAFE) ? code : runtime(program.unit, 'safe', code),
        clamp(range, SAFE),
      );
    }
    case '/': {
      const size = magnitude(left.range) / most(right.range.min, 1n);
      return computed(NUMBER, code, {
        min: left.range.min < 0n || right.range.min < 0n ? -size : 0n,
        max: size,
      });
    }
    case '%': {
      const size = most(least(magnitude(left.range), magnitude(right.range) - 1n), 0n);
      return computed(NUMBER, code, { min: left.range.min < 0n ? -size : 0n, max: size });
    }
    case '**': {
      const size = least(magnitude(left.range) ** least(most(right.range.max, 0n), 54n), SAFE.max);
      const range = { min: left.range.min < 0n ? -size : 0n, max: most(size, 1n) };
      return computed(NUMBER, runtime(program.unit, 'signedPower', left.code, right.code), range);
    }
    case '<<':
    case '>>':
    case '>>>':
      return shiftNumber(program, operator, left, right);
    default: {
      const [first, second] = [left, right].map((operand) => toInt32(program, operand));
      const range = bitwiseRange(operator, first.range, second.range);
      return computed(NUMBER, `(${first.code} ${operator} ${second.code})`, range);
    }
  }
}

/** A quotient of safe numbers is never close enough to a whole number for JavaScript's `/` to round it there. */
export function roundedQuotient(program: Program, rounding: Rounding, left: Value, right: Value): Value {
  const quotient = onNumbers(program, '/', left, right);
  if (rounding === 'trunc' || (rounding === 'floor' && left.range.min >= 0n && right.range.min >= 0n))
    return quotient;
  const { min, max } = quotient.range;
  const range = clamp(rounding === 'floor' ? { min: min - 1n, max } : { min, max: max + 1n }, SAFE);
  return computed(NUMBER, runtime(program.unit, rounding, left.code, right.code), range);
}

/** JavaScript's ToInt32. */
export function toInt32(program: Program, value: Value): Value {
  if (fits(value.range, INT32)) return value;
  return computed(NUMBER, call('int256', call('int32', program.typed(value))), INT32);
}

function shiftNumber(program: Program, operator: string, left: Value, right: Value): Value {
  const isSmall = fits(right.range, SHIFT_COUNTS);
  const counts = isSmall ? right.range : SHIFT_COUNTS;
  const count = call('uint256', isSmall ? right.code : `${program.typed(right)} & 31`);
  let value = toInt32(program, left);
  if (operator === '>>>' && value.range.min < 0n) {
    value = computed(NUMBER, `(${program.typed(left)} & 0xffffffff)`, UINT32);
  }
  const range = corners(value.range, counts, MONOTONIC[operator.slice(0, 2)]);
  const shifted = computed(NUMBER, `(${program.typed(value)} ${operator.slice(0, 2)} ${count})`, range);
  return operator === '<<' ? toInt32(program, shifted) : shifted;
}

export function bitwiseRange(operator: string, left: Range, right: Range): Range {
  const unsigned = [left, right].filter(({ min }) => min >= 0n).map(({ max }) => max);
  if (operator === '&' && unsigned.length > 0) return { min: 0n, max: unsigned.reduce(least) };
  return unsigned.length === 2 ? { min: 0n, max: ones(bitLength(unsigned.reduce(most))) } : INT32;
}
