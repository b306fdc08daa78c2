import { typeOfData } from './data-types.ts';
import type { Range } from './ranges.ts';
import { type Sharing, UNSHARED } from './sharing.ts';
import { limitsOf, type Type, VOID } from './types.ts';

/** A bigint that may be negative or too wide, which is no harm if it is masked before it is used. */
export interface Loose {
  /** Code for its low 256 bits, which never reverts over its size. */
  readonly bits: string;
  /** Code for whether those bits are known to be all of it. Missing where it is taken to be negative. */
  readonly isExact?: string;
}

/** What the compiler knows of an expression. */
export interface Value {
  readonly type: Type;
  /** Solidity without side effects, which needs no further parentheses. A constant has it once lowered. */
  readonly code: string;
  /** Of a number or bigint, whenever it is present and `code` doesn't revert. */
  readonly range: Range;
  readonly constant?: { readonly data: unknown; readonly name: string };
  /** Whether `code` gives the same result whatever runs before it. */
  readonly stable?: boolean;
  readonly sharing: Sharing;
  /** Set where it is known to be the very array made there. The facts of that name then hold what is put into it. */
  readonly madeAt?: string;
  readonly loose?: Loose;
  /**
   * Names a read that reverts where TypeScript gives undefined, as past the end of an array. Once the rules are
   * seen to test for that, the fact of this name makes the read give undefined too.
   */
  readonly lookup?: string;
}

export function computed(type: Type, code: string, range: Range = limitsOf(type)): Value {
  return { type, code, range, sharing: UNSHARED };
}

export const NO_VALUE: Value = computed(VOID, '');

const typesOfObjects = new WeakMap<object, Type>();

export function constant(data: unknown, name = 'table', known?: Type): Value {
  const isObject = typeof data === 'object' && data !== null;
  const type = known ?? (isObject ? typesOfObjects.get(data) : undefined) ?? typeOfData([data]);
  if (isObject && !known) typesOfObjects.set(data, type);
  return { ...computed(type, ''), constant: { data, name }, stable: true };
}

/**
 * Thrown where the code can only revert, as when it reads a field of what is always null. A later pass, which
 * knows more of the types, often gets further.
 */
export class AlwaysReverts extends Error {}
