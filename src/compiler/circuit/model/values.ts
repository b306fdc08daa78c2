// What a variable holds, when that depends on the circuit's inputs.

import { isEqual, isZero } from '../gadgets/comparisons.ts';
import {
  and,
  type Bit,
  type Cases,
  either,
  type Integer,
  knownValue,
  literal,
  NO,
  not,
  select,
  WIDEST,
  YES,
} from '../gadgets/integers.ts';
import type { Wiring } from './wiring.ts';

export type Scalar = 'number' | 'bigint' | 'boolean';

/** Stands for an object or array that the function made. What it holds is kept by each path. */
export class Reference {
  readonly isArray: boolean;

  constructor(isArray: boolean) {
    this.isArray = isArray;
  }
}

/** A scalar on wires, or data that is known while compiling: a name, null, a table, a function or a `Reference`. */
export type Form =
  { readonly kind: Scalar; readonly integer: Integer } | { readonly kind: 'data'; readonly data: unknown };

/** The forms that a value may take, each at most once. Exactly one holds. With none, nothing has been put there yet. */
export type Value = Cases<Form>;

const WIDE = 1n << BigInt(WIDEST);

export const scalar = (kind: Scalar, integer: Integer): Value => [[YES, { kind, integer }]];
export const boolean = (bit: Bit): Value => scalar('boolean', bit);

export function fixed(data: unknown): Value {
  if (typeof data === 'boolean') return boolean(data ? YES : NO);
  if (typeof data === 'bigint' && data < WIDE && data > -WIDE) return scalar('bigint', literal(data));
  return Number.isSafeInteger(data)
    ? scalar('number', literal(data as number))
    : [[YES, { kind: 'data', data }]];
}

export const UNDEFINED: Value = fixed(undefined);

export const dataIn = (form: Form): unknown => (form.kind === 'data' ? form.data : undefined);
export const isNullish = (form: Form): boolean => form.kind === 'data' && (form.data ?? null) === null;
export const isUndefined = (form: Form): boolean => form.kind === 'data' && form.data === undefined;

/** The value as JavaScript's own, if it is known while compiling. */
export function knownData(value: Value): { data: unknown } | undefined {
  if (value.length !== 1) return undefined;
  const [[, form]] = value;
  if (form.kind === 'data') return form;
  const known = knownValue(form.integer);
  if (known === undefined) return undefined;
  return { data: { number: Number(known), bigint: known, boolean: known === 1n }[form.kind] };
}

/** Whether the value has one of the forms that pass the test. */
export function holds(value: Value, test: (form: Form) => boolean): Bit {
  const passing = value.filter(([, form]) => test(form));
  return passing.length === value.length ? YES : either(passing.map(([when]) => when));
}

const SORTS = { number: Symbol(), bigint: Symbol(), boolean: Symbol() };
const sortOf = (form: Form): unknown => (form.kind === 'data' ? form.data : SORTS[form.kind]);

/** The value of the case that holds. The last one's condition is not read: it holds if no other does. */
export function pick(wiring: Wiring, given: Cases<Value>): Value {
  const cases = given.filter(
    ([when, value], at) => value.length > 0 && (at === given.length - 1 || knownValue(when) !== 0n),
  );
  const certain = cases.slice(0, -1).find(([when]) => knownValue(when) === 1n);
  if (certain || cases.every(([, value]) => value === cases[0][1])) return (certain ?? cases[0])?.[1] ?? [];
  const among = (parts: Cases<Integer>): Integer =>
    select(wiring, parts.slice(0, -1), parts[parts.length - 1][1]);
  const sorts = new Map<unknown, Map<number, Value[number]>>();
  for (const [at, [, value]] of cases.entries()) {
    for (const part of value)
      sorts.set(sortOf(part[1]), (sorts.get(sortOf(part[1])) ?? new Map()).set(at, part));
  }
  return [...sorts.values()].map((parts) => {
    const [[, form]] = parts.values();
    const when =
      sorts.size === 1 ? YES : among(cases.map(([chosen], at) => [chosen, parts.get(at)?.[0] ?? NO]));
    if (form.kind === 'data') return [when, form];
    const integers = [...parts].map(([at, [, own]]) => [cases[at][0], (own as typeof form).integer] as const);
    return [when, { kind: form.kind, integer: among(integers) }];
  });
}

/** The value where it is known to have one of the forms that pass the test. */
export function narrowed(wiring: Wiring, value: Value, test: (form: Form) => boolean): Value {
  const kept = value.filter(([, form]) => test(form));
  if (kept.length === value.length) return value;
  return pick(
    wiring,
    kept.map(([when, form]) => [when, [[YES, form]]]),
  );
}

export function truthOf(wiring: Wiring, value: Value): Bit {
  return either(
    value.map(([when, form]) =>
      and(
        wiring,
        when,
        form.kind === 'data' ? literal(form.data ? 1 : 0) : not(isZero(wiring, form.integer)),
      ),
    ),
  );
}

/** JavaScript's `===`. */
export function isSame(wiring: Wiring, left: Value, right: Value): Bit {
  return either(
    left.flatMap(([when, form]) => {
      const other = right.find(([, candidate]) => sortOf(candidate) === sortOf(form));
      if (!other) return [];
      const both = and(wiring, when, other[0]);
      if (form.kind === 'data') return [both];
      return [and(wiring, both, isEqual(wiring, form.integer, (other[1] as typeof form).integer))];
    }),
  );
}
