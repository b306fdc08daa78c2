/** What a value may be: a whole number from `min` to `max`, or one of `names`. */
export interface Range {
  readonly min: bigint;
  readonly max: bigint;
  readonly names?: readonly string[];
}

export const SAFE: Range = { min: -(2n ** 53n - 1n), max: 2n ** 53n - 1n };
export const WORD: Range = { min: 0n, max: 2n ** 256n - 1n };
export const INT32: Range = { min: -(2n ** 31n), max: 2n ** 31n - 1n };
export const ZERO: Range = { min: 0n, max: 0n };

/** Among a range's names, it stands for every name that there is. */
export const ANY_NAME = '\n';

export const least = (first: bigint, second: bigint): bigint => (first < second ? first : second);
export const most = (first: bigint, second: bigint): bigint => (first > second ? first : second);

export function spanning(values: readonly bigint[]): Range {
  return values.length === 0 ? ZERO : { min: values.reduce(least), max: values.reduce(most) };
}

export function naming(names: readonly string[]): Range {
  return { ...ZERO, names };
}

export function join(first: Range, second: Range): Range {
  const names = [...new Set([...(first.names ?? []), ...(second.names ?? [])])];
  return { min: least(first.min, second.min), max: most(first.max, second.max), names };
}

export function fits(range: Range, limits: Range): boolean {
  const hasNames = (range.names ?? []).every((name) => limits.names?.includes(name));
  return hasNames && range.min >= limits.min && range.max <= limits.max;
}

/** What is left of a range once a check has refused everything outside `limits`. */
export function clamp(range: Range, limits: Range): Range {
  const inside = (value: bigint): bigint => least(most(value, limits.min), limits.max);
  return { min: inside(range.min), max: inside(range.max) };
}

/** The results of an operation that is monotonic in each operand. */
export function corners(left: Range, right: Range, apply: (left: bigint, right: bigint) => bigint): Range {
  return spanning([left.min, left.max].flatMap((end) => [apply(end, right.min), apply(end, right.max)]));
}

export function magnitude({ min, max }: Range): bigint {
  return most(-min, max);
}

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : value.toString(2).length;
}

export function ones(count: number): bigint {
  return (1n << BigInt(count)) - 1n;
}
