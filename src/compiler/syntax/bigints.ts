// A bigint in JavaScript has any size and sign. On chain, `+ - * << ~ & | ^` give its low 256 bits whatever the
// rest are, so those bits are carried along in case a mask makes the rest not count.
import type { Program } from '../model/program.ts';
import { clamp, corners, fits, least, most, WORD } from '../model/ranges.ts';
import { BIGINT } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { runtime } from '../solidity/runtime.ts';
import { bitwiseRange, MONOTONIC } from './numbers.ts';

/** A longer shift to the left throws in some JavaScript engines, however its result is masked. */
export const MAX_SHIFT = 65_535n;

const CHECKS = {
  '+': ['add', 'canAdd'],
  '-': ['subtract', 'canSubtract'],
  '*': ['multiply', 'canMultiply'],
  '<<': ['shiftLeft', 'canShiftLeft'],
} as const;

export function keepsLowBits(operator: string): boolean {
  return operator in CHECKS || '&|^'.includes(operator);
}

export function lowBits({ loose, code }: Value): string {
  return loose?.bits ?? code;
}

/** A bigint of which only the low bits are known. Nothing but a mask makes it usable. */
export function negativeBigint(bits: string): Value {
  return { ...computed(BIGINT, bits), loose: { bits } };
}

/** An operator on two bigints, with TypeScript's result or a revert. */
export function onBigints(program: Program, operator: string, left: Value, right: Value): Value {
  const code = `(${left.code} ${operator} ${right.code})`;
  switch (operator) {
    case '/':
      return computed(BIGINT, code, { min: 0n, max: left.range.max / most(right.range.min, 1n) });
    case '%':
      return computed(BIGINT, code, { min: 0n, max: most(least(left.range.max, right.range.max - 1n), 0n) });
    case '**':
      return computed(BIGINT, runtime(program.unit, 'power', left.code, right.code));
    case '>>':
      return computed(
        BIGINT,
        `(${program.typed(left)} >> ${right.code})`,
        corners(left.range, right.range, MONOTONIC['>>']),
      );
    case '<<':
      return growing(program, operator, { ...left, code: program.typed(left) }, shiftCount(program, right));
    case '&':
      return mask(program, left, right);
    case '|':
    case '^':
      return withLowBits(
        computed(BIGINT, code, bitwiseRange(operator, left.range, right.range)),
        operator,
        left,
        right,
      );
    default:
      return growing(program, operator as keyof typeof CHECKS, left, right);
  }
}

function shiftCount({ unit }: Program, { code, range }: Value): Value {
  const counts = { min: 0n, max: MAX_SHIFT };
  return computed(
    BIGINT,
    fits(range, counts) ? code : runtime(unit, 'atMost', code, `${MAX_SHIFT}`),
    clamp(range, counts),
  );
}

function growing({ unit }: Program, operator: keyof typeof CHECKS, left: Value, right: Value): Value {
  const range = corners(left.range, right.range, MONOTONIC[operator]);
  if (fits(range, WORD)) {
    return withLowBits(
      computed(BIGINT, `(${left.code} ${operator} ${right.code})`, range),
      operator,
      left,
      right,
    );
  }
  const [checked, test] = CHECKS[operator];
  const result = computed(BIGINT, runtime(unit, checked, left.code, right.code), clamp(range, WORD));
  return withLowBits(result, operator, left, right, runtime(unit, test, lowBits(left), lowBits(right)));
}

/** `staysInWord` is the test of this one operation, if it needs one. */
function withLowBits(
  result: Value,
  operator: string,
  left: Value,
  right: Value,
  staysInWord?: string,
): Value {
  const tests = [left, right].flatMap(({ loose }) => (loose ? [loose.isExact] : []));
  if (staysInWord) tests.push(staysInWord);
  if (tests.length === 0) return result;
  const bits = `(${lowBits(left)} ${operator} ${lowBits(right)})`;
  if (tests.includes(undefined)) return negativeBigint(bits);
  return { ...result, loose: { bits, isExact: `(${tests.join(' && ')})` } };
}

/** While either side of `&` is a true word, so is the result. */
function mask({ unit }: Program, left: Value, right: Value): Value {
  const bits = `(${lowBits(left)} & ${lowBits(right)})`;
  const words = [left, right].filter(({ loose }) => !loose);
  if (words.length > 0)
    return computed(BIGINT, bits, { min: 0n, max: words.map(({ range }) => range.max).reduce(least) });
  const tests = [left, right].flatMap(({ loose }) => loose?.isExact ?? []);
  if (tests.length === 0) return negativeBigint(bits);
  const isExact = `(${tests.join(' || ')})`;
  const range = { min: 0n, max: most(left.range.max, right.range.max) };
  return { ...computed(BIGINT, runtime(unit, 'exact', bits, isExact), range), loose: { bits, isExact } };
}
