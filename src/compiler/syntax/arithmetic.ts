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
  WORD,
} from '../model/ranges.ts';
import { BIGINT, NUMBER } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { runtime } from '../solidity/runtime.ts';
import { call } from '../solidity/text.ts';

type Apply = (left: bigint, right: bigint) => bigint;

const GROWING: Record<string, { apply: Apply; checked: 'add' | 'subtract' | 'multiply' | 'shiftLeft' }> = {
  '+': { apply: (left, right) => left + right, checked: 'add' },
  '-': { apply: (left, right) => left - right, checked: 'subtract' },
  '*': { apply: (left, right) => left * right, checked: 'multiply' },
  '<<': { apply: (left, right) => left << least(right, 256n), checked: 'shiftLeft' },
};

const shiftRight: Apply = (left, right) => left >> least(right, 256n);
const SHIFT_COUNTS: Range = { min: 0n, max: 31n };
const UINT32: Range = { min: 0n, max: ones(32) };

/** An operator on two numbers, with TypeScript's result or a revert. `/` rounds towards zero. */
export function onNumbers(program: Program, operator: string, left: Value, right: Value): Value {
  const code = `(${left.code} ${operator} ${right.code})`;
  switch (operator) {
    case '+':
    case '-':
    case '*': {
      const range = corners(left.range, right.range, GROWING[operator].apply);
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
  const range = corners(value.range, counts, operator === '<<' ? GROWING['<<'].apply : shiftRight);
  const shifted = computed(NUMBER, `(${program.typed(value)} ${operator.slice(0, 2)} ${count})`, range);
  return operator === '<<' ? toInt32(program, shifted) : shifted;
}

function bitwiseRange(operator: string, left: Range, right: Range): Range {
  const unsigned = [left, right].filter(({ min }) => min >= 0n).map(({ max }) => max);
  if (operator === '&' && unsigned.length > 0) return { min: 0n, max: unsigned.reduce(least) };
  return unsigned.length === 2 ? { min: 0n, max: ones(bitLength(unsigned.reduce(most))) } : INT32;
}

/** An operator on two bigints, with TypeScript's result or a revert. */
export function onBigints(program: Program, operator: string, left: Value, right: Value): Value {
  const first = operator === '<<' || operator === '>>' ? program.typed(left) : left.code;
  const code = `(${first} ${operator} ${right.code})`;
  switch (operator) {
    case '/':
      return computed(BIGINT, code, { min: 0n, max: left.range.max / most(right.range.min, 1n) });
    case '%':
      return computed(BIGINT, code, { min: 0n, max: most(least(left.range.max, right.range.max - 1n), 0n) });
    case '>>':
      return computed(BIGINT, code, corners(left.range, right.range, shiftRight));
    case '&':
      return mask(left, right);
    case '|':
    case '^':
      return computed(BIGINT, code, bitwiseRange(operator, left.range, right.range));
  }
  const { apply, checked } = GROWING[operator];
  const range = corners(left.range, right.range, apply);
  if (fits(range, WORD)) return computed(BIGINT, code, range);
  const second = operator === '<<' ? right.code : (right.lowBits ?? right.code);
  return {
    ...computed(BIGINT, runtime(program.unit, checked, left.code, right.code), clamp(range, WORD)),
    lowBits: `(${left.lowBits ?? first} ${operator} ${second})`,
  };
}

/** While one side of `&` is a true word, only the low 256 bits of the other count. */
function mask(left: Value, right: Value): Value {
  const isLeftLoose = left.negative || (left.lowBits !== undefined && !right.negative);
  const [loose, exact] = isLeftLoose ? [left, right] : [right, left];
  const max = loose.lowBits || loose.negative ? exact.range.max : least(left.range.max, right.range.max);
  const operands = [loose.lowBits ?? loose.code, exact.code];
  return computed(BIGINT, `(${(isLeftLoose ? operands : operands.reverse()).join(' & ')})`, { min: 0n, max });
}
