import { ANY_NAME, naming, type Range, SAFE, WORD, ZERO } from './ranges.ts';

/**
 * `static` is what exists only while compiling: a function, a schema, or data with no one type. `never` has
 * no values: it is the item of an array that stays empty.
 */
interface PlainType {
  readonly kind: 'number' | 'bigint' | 'boolean' | 'string' | 'void' | 'static' | 'never';
  readonly key: string;
}

/** A value, or null or undefined. A field of this type may also be missing from its object. */
export interface OptionalType {
  readonly kind: 'optional';
  readonly key: string;
  readonly inner: Type;
}

interface Composite {
  readonly key: string;
  /** With `table`, the value is a handle to constant data in the code. Otherwise it points into memory. */
  readonly table: boolean;
  /** Where the rules make such a value, which can be told to make a wider one. A schema's types have none. */
  readonly site?: string;
}

export interface ArrayType extends Composite {
  readonly kind: 'array';
  readonly item: Type;
}

export interface StructType extends Composite {
  readonly kind: 'struct';
  readonly fields: ReadonlyMap<string, Type>;
  /** A name for people, which plays no part in the type's identity. */
  readonly label: string;
  /** An array whose items differ in type. Its fields are named 0, 1 and so on. */
  readonly tuple: boolean;
}

/** Types are the same when their keys are, and a key reads like TypeScript. */
export type Type = PlainType | OptionalType | ArrayType | StructType;

export const NUMBER: Type = { kind: 'number', key: 'number' };
export const BIGINT: Type = { kind: 'bigint', key: 'bigint' };
export const BOOLEAN: Type = { kind: 'boolean', key: 'boolean' };
export const STRING: Type = { kind: 'string', key: 'string' };
export const VOID: Type = { kind: 'void', key: 'void' };
export const NEVER: Type = { kind: 'never', key: 'never' };
export const STATIC: Type = { kind: 'static', key: 'a value with no form on chain' };
/** Null or undefined, and nothing else. */
export const ABSENT: Type = { kind: 'optional', key: 'null', inner: NEVER };

export function optionalOf(inner: Type): Type {
  if (inner.kind === 'optional' || inner === STATIC) return inner;
  return inner === NEVER || inner === VOID
    ? ABSENT
    : { kind: 'optional', key: `(${inner.key} | null)`, inner };
}

/** The type without null and undefined. */
export function presentType(type: Type): Type {
  return type.kind === 'optional' ? type.inner : type;
}

export function arrayOf(item: Type, table = false): ArrayType {
  return { kind: 'array', key: table ? `table<${item.key}[]>` : `${item.key}[]`, table, item };
}

export function structOf(fields: Iterable<[string, Type]>, label: string, table = false): StructType {
  const byName = new Map(fields);
  const listed = [...byName].map(
    ([name, { key }]) => `${/^\w+$/.test(name) ? name : JSON.stringify(name)}: ${key}`,
  );
  const key = `{ ${listed.sort().join('; ')} }`;
  return { kind: 'struct', key: table ? `table<${key}>` : key, table, fields: byName, label, tuple: false };
}

export function tupleOf(items: readonly Type[], table = false): StructType {
  const fields = new Map(items.map((item, index) => [`${index}`, item]));
  const key = `[${items.map((item) => item.key).join(', ')}]`;
  return { kind: 'struct', key: table ? `table<${key}>` : key, table, fields, label: 'Tuple', tuple: true };
}

/** An object or tuple like `like`, with these fields. */
export function withFields(
  like: StructType,
  fields: Iterable<[string, Type]>,
  table = like.table,
): StructType {
  return like.tuple ? tupleOf([...new Map(fields).values()], table) : structOf(fields, like.label, table);
}

/** The type as an author knows it, to whom a table is an object or array like any other. */
export function describeType({ key }: Type): string {
  return key.replace(/table<|>/g, '');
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

export function partsOf(type: Type): Type[] {
  if (type.kind === 'struct') return [...type.fields.values()];
  if (type.kind === 'array') return [type.item];
  return type.kind === 'optional' ? [type.inner] : [];
}

export function hasTable(type: Type): boolean {
  return (isComposite(type) && type.table) || partsOf(type).some(hasTable);
}

export function limitsOf(type: Type): Range {
  const { kind } = presentType(type);
  if (kind === 'number') return SAFE;
  if (kind === 'string') return naming([ANY_NAME]);
  return kind === 'bigint' ? WORD : ZERO;
}
