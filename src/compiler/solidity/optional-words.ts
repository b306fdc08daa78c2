// What may be null or undefined is one uint256 on chain. The lowest words stand for no value.

export const UNDEFINED = 0n;
export const NULL = 1n;
/** A field that its object lacks. It reads as undefined, but a spread passes over it. */
export const MISSING = 2n;
export const FIRST_PRESENT = 3n;

/** Stands for a missing field among a table's constants. */
export const NO_FIELD = Symbol('no field');

export function absentWord(data: unknown): bigint | undefined {
  if (data === NO_FIELD) return MISSING;
  if (data === null) return NULL;
  return data === undefined ? UNDEFINED : undefined;
}
