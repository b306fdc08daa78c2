import { FIELD_MODULUS } from '../subset/field.ts';

/**
 * The packed encoding is a big-endian bit stream in the order of declaration. A bigint, and any shape
 * that holds one, is `aligned`: it starts and ends on a byte boundary. Padding bits are zero.
 */
export type Shape = { readonly width: number; readonly aligned: boolean } & (
  | { readonly kind: 'bool' }
  | { readonly kind: 'int'; readonly min: number; readonly max: number }
  | { readonly kind: 'bigint'; readonly max: bigint }
  | { readonly kind: 'enum'; readonly names: readonly string[] }
  | { readonly kind: 'array'; readonly item: Shape; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: readonly Field[] }
  | (Headed & { readonly kind: 'nullable'; readonly item: Shape })
  | (Headed & { readonly kind: 'list'; readonly item: Shape; readonly max: number })
  | (Headed & { readonly kind: 'tagged'; readonly variants: readonly Variant[] })
);

/** A `head` says what follows it at `offset`: whether there is an item, how many, or which variant. The rest is padding. */
interface Headed {
  readonly head: Shape;
  readonly offset: number;
}

export type ShapeOf<Kind extends Shape['kind']> = Extract<Shape, { kind: Kind }>;

export type HeadedShape = ShapeOf<'nullable' | 'list' | 'tagged'>;

export interface Variant {
  readonly name: string;
  /** Its fields other than `kind`. */
  readonly shape: ShapeOf<'struct'>;
}

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  /** In bits, from the start of the struct. */
  readonly offset: number;
}

declare const valueType: unique symbol;
export type Schema<T> = Shape & { readonly [valueType]?: T };
export type Infer<S> = S extends { readonly [valueType]?: infer T } ? T : never;

const INT_LIMIT = 2 ** 32 - 1;
const wholeBytes = (width: number): number => Math.ceil(width / 8) * 8;
const widthOf = (span: number): number => 32 - Math.clz32(span);

function requireInteger(what: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new RangeError(`${what} must be a whole number from ${min} to ${max}, not ${value}.`);
  }
}

export const bool: Schema<boolean> = { kind: 'bool', width: 1, aligned: false };

/** A `number` from `min` to `max`, stored as its distance from `min`. */
export function int(min: number, max: number): Schema<number> {
  requireInteger("An int's minimum", min, -INT_LIMIT, INT_LIMIT);
  requireInteger("An int's maximum", max, min, Math.min(min, 0) + INT_LIMIT);
  return { kind: 'int', min, max, width: widthOf(max - min), aligned: false };
}

/** A `number` from 0 to `max`. */
export function uint(max: number): Schema<number> {
  return int(0, max);
}

/** A `bigint` of at most `count` bits. */
export function bits(count: number): Schema<bigint> {
  requireInteger('The count in bits(count)', count, 0, 256);
  return { kind: 'bigint', max: (1n << BigInt(count)) - 1n, width: wholeBytes(count), aligned: true };
}

/** A `bigint` below the BN254 scalar modulus: a Poseidon commitment, or any other public signal. */
export const field: Schema<bigint> = { kind: 'bigint', max: FIELD_MODULUS - 1n, width: 256, aligned: true };

/** One of these strings, stored as its index. */
export function oneOf<const Names extends readonly [string, ...string[]]>(
  ...names: Names
): Schema<Names[number]> {
  if (new Set(names).size < names.length) throw new RangeError(`oneOf(${names.join(', ')}) repeats a name.`);
  return { kind: 'enum', names, width: widthOf(names.length - 1), aligned: false };
}

export function array<T>(item: Schema<T>, length: number): Schema<T[]> {
  requireInteger("An array's length", length, 0, 4096);
  return { kind: 'array', item, length, width: item.width * length, aligned: item.aligned };
}

export function struct<Fields extends Record<string, Shape>>(
  shapes: Fields,
): Schema<{ [Name in keyof Fields]: Infer<Fields[Name]> }> {
  let width = 0;
  const fields = Object.entries(shapes).map(([name, shape]): Field => {
    const offset = shape.aligned ? wholeBytes(width) : width;
    width = offset + shape.width;
    return { name, shape, offset };
  });
  const aligned = fields.some(({ shape }) => shape.aligned);
  return { kind: 'struct', fields, width: aligned ? wholeBytes(width) : width, aligned };
}

function headed(head: Shape, room: number, aligned: boolean): Headed & Pick<Shape, 'width' | 'aligned'> {
  const offset = aligned ? wholeBytes(head.width) : head.width;
  return { head, offset, width: aligned ? wholeBytes(offset + room) : offset + room, aligned };
}

/** The item, or `null`. */
export function nullable<T>(item: Schema<T>): Schema<T | null> {
  if (item.kind === 'nullable') return item as Schema<T | null>;
  return { kind: 'nullable', item, ...headed(bool, item.width, item.aligned) };
}

/** An array of up to `max` items. It always takes the room of that many. */
export function list<T>(item: Schema<T>, max: number): Schema<T[]> {
  const { width, aligned } = array(item, max);
  return { kind: 'list', item, max, ...headed(uint(max), width, aligned) };
}

type Flat<T> = { [Name in keyof T]: T[Name] };
type Tagged<Variants> = {
  [Kind in keyof Variants]: Flat<
    { kind: Kind } & { [Name in keyof Variants[Kind]]: Infer<Variants[Kind][Name]> }
  >;
}[keyof Variants];

/** An object whose `kind` is one of these names, and says which other fields it has. */
export function tagged<Variants extends Record<string, Record<string, Shape>>>(
  fields: Variants,
): Schema<Tagged<Variants>> {
  const variants = Object.entries(fields).map(([name, shapes]): Variant => {
    if ('kind' in shapes)
      throw new RangeError(`The variant ${name} has a field named kind, which is its tag.`);
    return { name, shape: struct(shapes) as ShapeOf<'struct'> };
  });
  const [first, ...others] = Object.keys(fields);
  if (first === undefined) throw new RangeError('tagged({…}) needs at least one variant.');
  const room = Math.max(...variants.map(({ shape }) => shape.width));
  const aligned = variants.some(({ shape }) => shape.aligned);
  return { kind: 'tagged', variants, ...headed(oneOf(first, ...others), room, aligned) };
}

/** The variant that a value's `kind` names; undefined for a value outside the schema. */
export function variantOf({ variants }: ShapeOf<'tagged'>, value: unknown): Variant | undefined {
  return variants.find(({ name }) => name === (value as { kind?: unknown }).kind);
}

/** The names of the fields that other variants have, and this one doesn't. */
export function foreignFields({ variants }: ShapeOf<'tagged'>, { shape }: Variant): string[] {
  const all = new Set(variants.flatMap((variant) => variant.shape.fields.map(({ name }) => name)));
  return [...all].filter((name) => !shape.fields.some((own) => own.name === name));
}

/** A struct's fields by name. Any other shape has none. */
export function fieldsOf(shape: Shape): Record<string, Shape> {
  return Object.fromEntries(shape.kind === 'struct' ? shape.fields.map((own) => [own.name, own.shape]) : []);
}

export function isScalar({ kind }: Shape): boolean {
  return kind === 'bool' || kind === 'int' || kind === 'bigint' || kind === 'enum';
}

export function byteLength(shape: Shape): number {
  return Math.ceil(shape.width / 8);
}
