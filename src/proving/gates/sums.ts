import { invert, mod } from '@noble/curves/abstract/modular.js';
import { FIELD_MODULUS } from '../../subset/field.ts';

/** A linear combination: a non-zero coefficient for each slot that it reads. Slot 0 always holds 1. */
export type Sum = ReadonlyMap<number, bigint>;

export const inField = (value: bigint): bigint => mod(value, FIELD_MODULUS);
export const inverseOf = (value: bigint): bigint => invert(value, FIELD_MODULUS);

export function slotSum(slot: number): Sum {
  return new Map([[slot, 1n]]);
}

/** The sum of each part times its factor, and of a constant. */
export function combine(parts: Iterable<readonly [factor: bigint, part: Sum]>, constant = 0n): Sum {
  const sum = new Map([[0, constant]]);
  for (const [factor, part] of parts) {
    for (const [slot, coefficient] of part) sum.set(slot, (sum.get(slot) ?? 0n) + factor * coefficient);
  }
  for (const [slot, coefficient] of sum) {
    const reduced = inField(coefficient);
    if (reduced === 0n) sum.delete(slot);
    else sum.set(slot, reduced);
  }
  return sum;
}

export const constantSum = (value: bigint): Sum => combine([], value);
export const scaled = (sum: Sum, factor: bigint): Sum => combine([[factor, sum]]);
export const shifted = (sum: Sum, constant: bigint): Sum => combine([[1n, sum]], constant);
export const total = (sums: readonly Sum[]): Sum => combine(sums.map((sum) => [1n, sum]));
export const minus = (left: Sum, right: Sum): Sum => total([left, scaled(right, -1n)]);

export const NOTHING: Sum = constantSum(0n);
export const UNIT: Sum = constantSum(1n);

/** Of the two whole numbers nearest zero that a field element stands for, the nearer. */
export function signed(element: bigint): bigint {
  return element > FIELD_MODULUS >> 1n ? element - FIELD_MODULUS : element;
}

/** Undefined if the sum reads any slot but 0. */
export function constantIn(sum: Sum): bigint | undefined {
  return sum.size === Number(sum.has(0)) ? (sum.get(0) ?? 0n) : undefined;
}

export function valueIn(sum: Sum, values: readonly bigint[]): bigint {
  let value = 0n;
  for (const [slot, coefficient] of sum) value += coefficient * values[slot];
  return inField(value);
}
