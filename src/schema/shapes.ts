import { FIELD_MODULUS } from '../subset/field.ts';

/**
 * The packed encoding is a big-endian bit stream in the order of declaration. A bigint, and any struct
 * or array that holds one, is `aligned`: it starts and ends on a byte boundary. Padding bits are zero.
 */
export type Shape = { readonly width: number; readonly aligned: boolean } & (
  | { readonly kind: 'bool' }
  | { readonly kind: 'int'; readonly min: number; readonly max: number }
  | { readonly kind: 'bigint'; readonly max: bigint }
  | { readonly kind: 'enum'; readonly names: readonly string[] }
  | { readonly kind: 'array'; readonly item: Shape; readonly length: number }
  | { readonly kind: 'struct'; readonly fields: readonly Field[] }
);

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

export function byteLength(shape: Shape): number {
  return Math.ceil(shape.width / 8);
}
