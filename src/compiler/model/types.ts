import type { Shape } from '../../schema/shapes.ts';
import { type Range, SAFE, WORD, ZERO } from './ranges.ts';

/** `static` is what exists only while compiling: a function, a schema, or data with no one type. */
interface PlainType {
  readonly kind: 'number' | 'bigint' | 'boolean' | 'string' | 'void' | 'static';
  readonly key: string;
}

/** With `table`, the value is a handle to constant data in the code. Otherwise it points into memory. */
export interface ArrayType {
  readonly kind: 'array';
  readonly key: string;
  readonly table: boolean;
  readonly item: Type;
}

export interface StructType {
  readonly kind: 'struct';
  readonly key: string;
  readonly table: boolean;
  readonly fields: ReadonlyMap<string, Type>;
  /** A name for people, which plays no part in the type's identity. */
  readonly label: string;
}

/** Types are the same when their keys are, and a key reads like TypeScript. */
export type Type = PlainType | ArrayType | StructType;

export const NUMBER: Type = { kind: 'number', key: 'number' };
export const BIGINT: Type = { kind: 'bigint', key: 'bigint' };
export const BOOLEAN: Type = { kind: 'boolean', key: 'boolean' };
export const STRING: Type = { kind: 'string', key: 'string' };
export const VOID: Type = { kind: 'void', key: 'void' };
const STATIC: Type = { kind: 'static', key: 'a value with no form on chain' };

const MAX_TABLE_DEPTH = 8;

export function arrayOf(item: Type, table = false): ArrayType {
  return { kind: 'array', key: `${table ? 'table ' : ''}${item.key}[]`, table, item };
}

export function structOf(fields: Iterable<[string, Type]>, label: string, table = false): StructType {
  const byName = new Map(fields);
  const listed = [...byName].map(([name, type]) => `${name}: ${type.key}`).sort();
  const key = `${table ? 'table ' : ''}{ ${listed.join('; ')} }`;
  return { kind: 'struct', key, table, fields: byName, label };
}

export function isInteger(type: Type): boolean {
  return type.kind === 'number' || type.kind === 'bigint';
}

export function isComposite(type: Type): type is ArrayType | StructType {
  return type.kind === 'array' || type.kind === 'struct';
}

export function isInMemory(type: Type): boolean {
  return isComposite(type) && !type.table;
}

/** Whether a value of type `whole` is, or has somewhere inside it, one of type `part`. */
export function contains(whole: Type, part: Type): boolean {
  if (whole.key === part.key) return true;
  if (whole.kind === 'array') return contains(whole.item, part);
  return whole.kind === 'struct' && [...whole.fields.values()].some((field) => contains(field, part));
}

export function limitsOf(type: Type): Range {
  if (type.kind === 'number') return SAFE;
  return type.kind === 'bigint' ? WORD : ZERO;
}

export function isShape(data: unknown): data is Shape {
  return typeof data === 'object' && data !== null && 'kind' in data && 'width' in data && 'aligned' in data;
}

function isRecord(data: unknown): data is Record<string, unknown> {
  if (typeof data !== 'object' || data === null || isShape(data)) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(data));
}

/** The one type of all these constants. Siblings are typed together, so that an empty row fits its table. */
export function typeOfData(siblings: readonly unknown[], depth = 0): Type {
  const scalar = [NUMBER, BIGINT, BOOLEAN, STRING].find(({ kind }) =>
    siblings.every((data) => typeof data === kind),
  );
  if (scalar || depth > MAX_TABLE_DEPTH) return scalar ?? STATIC;
  const inner = (values: unknown[]): Type => typeOfData([...new Set(values)], depth + 1);
  if (siblings.every(Array.isArray)) return arrayOf(inner(siblings.flatMap((row) => [...row])), true);
  if (!siblings.every(isRecord)) return STATIC;
  const fields = Object.keys(siblings[0]).map((name): [string, Type] => [
    name,
    inner(siblings.map((record) => record[name])),
  ]);
  return structOf(fields, 'Row', true);
}
