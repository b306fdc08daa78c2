// JavaScript's operators, with exactly its results.

import { firstPlaces } from '../../../proving/gates/gates.ts';
import { fits, SAFE } from '../../model/ranges.ts';
import { isEquality } from '../../source/tree.ts';
import { type BitOperator, bitwise, shiftRight, wrap32 } from '../gadgets/bits.ts';
import { extreme, flagsOf, isLess, isZero, lookUp } from '../gadgets/comparisons.ts';
import { type DivisionResult, divide } from '../gadgets/division.ts';
import {
  add,
  and,
  type Integer,
  knownValue,
  literal,
  multiply,
  NO,
  negate,
  not,
  or,
  requireNarrow,
  select,
  subtract,
  WIDEST,
  xor,
  YES,
} from '../gadgets/integers.ts';
import type { Run } from '../model/run.ts';
import {
  boolean,
  type Form,
  fixed,
  holds,
  isNullish,
  isSame,
  knownData,
  narrowed,
  scalar,
  truthOf,
  type Value,
} from '../model/values.ts';
import type { Wiring } from '../model/wiring.ts';

export type Numeric = 'number' | 'bigint';

const BITWISE: Record<string, BitOperator | undefined> = { '&': and, '|': or, '^': xor };

/** The result as a value, unless JavaScript might round it or the field wrap it. */
export function numeric(wiring: Wiring, kind: Numeric, integer: Integer): Value {
  if (kind === 'number' && !fits(integer.range, SAFE))
    wiring.refuse('This number may grow past 2^53, where it would be rounded.', 'narrow');
  requireNarrow(wiring, integer.range);
  return scalar(kind, integer);
}

function countsUpTo(wiring: Wiring, { range }: Integer): bigint[] {
  if (range.max > WIDEST) wiring.refuse(`This count may be as high as ${range.max}.`, 'narrow');
  return firstPlaces(Number(range.max) + 1).map(BigInt);
}

/** `count` is not negative. */
function shiftLeft(wiring: Wiring, value: Integer, count: Integer): Integer {
  const known = knownValue(value);
  const table = countsUpTo(wiring, count).map((places) => (known ?? 1n) << places);
  const looked = lookUp(wiring, table, count);
  if (known !== undefined) return looked;
  return multiply(wiring, value, looked);
}

/** A bigint goes the other way for a negative count. */
function shiftBigint(wiring: Wiring, isLeft: boolean, value: Integer, count: Integer): Integer {
  const by = (places: Integer, toLeft: boolean): Integer =>
    (toLeft ? shiftLeft : shiftRight)(wiring, value, extreme(wiring, 'max', places, NO));
  if (count.range.min >= 0n) return by(count, isLeft);
  return select(wiring, [[isLess(wiring, count, NO), by(negate(count), !isLeft)]], by(count, isLeft));
}

function shiftNumber(wiring: Wiring, operator: string, value: Integer, count: Integer): Integer {
  const places = fits(count.range, { min: 0n, max: 31n }) ? count : bitwise(wiring, and, count, literal(31));
  const start = wrap32(wiring, value, operator !== '>>>');
  return operator === '<<'
    ? wrap32(wiring, shiftLeft(wiring, start, places), true)
    : shiftRight(wiring, start, places);
}

function power(run: Run, base: Integer, exponent: Integer): Integer {
  const { wiring } = run;
  run.forbid(isLess(wiring, exponent, NO));
  const count = extreme(wiring, 'max', exponent, NO);
  const powers = [YES];
  for (const _ of countsUpTo(wiring, count).slice(1))
    powers.push(multiply(wiring, powers[powers.length - 1], base));
  const cases = flagsOf(wiring, count, powers.length).map((flag, at) => [flag, powers[at]] as const);
  return select(wiring, cases.slice(0, -1), powers[powers.length - 1]);
}

export function divided(run: Run, wanted: DivisionResult, dividend: Integer, divisor: Integer): Integer {
  run.forbid(isZero(run.wiring, divisor));
  return divide(run.wiring, wanted, dividend, divisor);
}

function calculate(run: Run, operator: string, kind: Numeric, left: Integer, right: Integer): Integer {
  const { wiring } = run;
  const onBits = BITWISE[operator];
  if (onBits) {
    const [first, second] = [left, right].map((side) =>
      kind === 'number' ? wrap32(wiring, side, true) : side,
    );
    return bitwise(wiring, onBits, first, second);
  }
  switch (operator) {
    case '+':
      return add(left, right);
    case '-':
      return subtract(left, right);
    case '*':
      return multiply(wiring, left, right);
    case '**':
      return power(run, left, right);
    case '%':
      return divided(run, 'remainder', left, right);
    case '/':
      if (kind === 'number')
        wiring.refuse('`/` on numbers gives fractions, which a circuit lacks.', 'divide');
      return divided(run, 'trunc', left, right);
    default:
      if (kind === 'number') return shiftNumber(wiring, operator, left, right);
      if (operator === '>>>') wiring.refuse("`>>>` doesn't work on bigints.", 'numbers');
      return shiftBigint(wiring, operator === '<<', left, right);
  }
}

function equality({ wiring }: Run, operator: string, left: Value, right: Value): Integer {
  if (operator.length === 3) return isSame(wiring, left, right);
  const tested = [left, right].findIndex(
    (side) => knownData(side) && side.some(([, form]) => isNullish(form)),
  );
  if (tested < 0) wiring.refuse(`\`${operator}\` converts what it compares.`, 'strictEquality');
  return holds([right, left][tested], isNullish);
}

export function applyOperator(run: Run, operator: string, first: Value, second: Value): Value {
  const { wiring } = run;
  if (isEquality(operator)) {
    const isEqual = equality(run, operator, first, second);
    return boolean(operator[0] === '!' ? not(isEqual) : isEqual);
  }
  if (!/^([-+*/%&|^]|\*\*|<<|>>>?|[<>]=?)$/.test(operator))
    wiring.refuse(`Rules have no \`${operator}\` here.`, 'subset');
  const { kind, integer: left } = run.scalar(first, 'number', 'bigint');
  const right = run.scalar(second, kind).integer;
  // `a >= b` is `!(a < b)`.
  const negates = operator.endsWith('=') ? YES : NO;
  if (operator === '<' || operator === '>=')
    return boolean(xor(wiring, isLess(wiring, left, right), negates));
  if (operator === '>' || operator === '<=')
    return boolean(xor(wiring, isLess(wiring, right, left), negates));
  return numeric(wiring, kind, calculate(run, operator, kind, left, right));
}

/** `&&`, `||` or `??`. */
export function logical(run: Run, operator: string, left: Value, right: () => Value): Value {
  const { wiring } = run;
  if (operator === '??')
    return run.branch(holds(left, isNullish), right, () =>
      narrowed(wiring, left, (form) => !isNullish(form)),
    );
  const stopsAt = operator === '||';
  const mayStop = (form: Form): boolean => {
    const known = knownData([[YES, form]]);
    return !known || Boolean(known.data) === stopsAt;
  };
  // Where the left side is the result, a boolean is known.
  const kept = (): Value =>
    narrowed(wiring, left, mayStop).map(([when, form]) => [
      when,
      form.kind === 'boolean' ? fixed(stopsAt)[0][1] : form,
    ]);
  const truth = truthOf(wiring, left);
  return run.branch(stopsAt ? not(truth) : truth, right, kept);
}

/** `+`, `-` or `~`. */
export function applySign(run: Run, operator: string, operand: Value): Value {
  const { kind, integer } =
    operator === '+' ? run.scalar(operand, 'number') : run.scalar(operand, 'number', 'bigint');
  if (operator !== '~') return scalar(kind, operator === '-' ? negate(integer) : integer);
  const bits = kind === 'number' ? wrap32(run.wiring, integer, true) : integer;
  return numeric(run.wiring, kind, bitwise(run.wiring, xor, bits, literal(-1)));
}
