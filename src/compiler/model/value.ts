import type { Range } from './ranges.ts';
import { limitsOf, type Type, typeOfData } from './types.ts';

/** What the compiler knows of an expression. */
export interface Value {
  readonly type: Type;
  /** Solidity without side effects, which needs no further parentheses. A constant has it once lowered. */
  readonly code: string;
  readonly range: Range;
  readonly constant?: { readonly data: unknown; readonly name: string };
  /** Whether `code` gives the same result whatever runs before it. */
  readonly stable?: boolean;
  /** The parameters, as bits, from which this object may be reachable. */
  readonly within: number;
  /** The parameters, as bits, that may be reachable from this object. */
  readonly holds: number;
  /** Code for a bigint's low 256 bits, which needs no overflow check. */
  readonly lowBits?: string;
  /** A bigint below zero, of which `code` has only the low 256 bits. Only `&` takes it. */
  readonly negative?: boolean;
}

export function computed(type: Type, code: string, range: Range = limitsOf(type)): Value {
  return { type, code, range, within: 0, holds: 0 };
}

const typesOfObjects = new WeakMap<object, Type>();

export function constant(data: unknown, name = 'table', known?: Type): Value {
  const isObject = typeof data === 'object' && data !== null;
  const type = known ?? (isObject ? typesOfObjects.get(data) : undefined) ?? typeOfData([data]);
  if (isObject && !known) typesOfObjects.set(data, type);
  return { ...computed(type, ''), constant: { data, name }, stable: true };
}

export function reach(value: Value): number {
  return value.within | value.holds;
}
