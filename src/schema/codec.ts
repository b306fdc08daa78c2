import {
  byteLength,
  foreignFields,
  type HeadedShape,
  type Schema,
  type Shape,
  type Variant,
  variantOf,
} from './shapes.ts';
import { readBigint, readBits, writeBigint, writeBits } from './words.ts';

/** A value or encoding that its schema does not allow. */
export class SchemaError extends RangeError {
  readonly problem: string;
  readonly path: string;

  constructor(problem: string, path = '') {
    super(`${path.replace(/^\./, '') || 'The value'} ${problem}`);
    this.problem = problem;
    this.path = path;
  }
}

function within(key: string | number, error: unknown): unknown {
  const step = typeof key === 'number' ? `[${key}]` : `.${key}`;
  return error instanceof SchemaError ? new SchemaError(error.problem, step + error.path) : error;
}

function outside(value: unknown, allowed: string): SchemaError {
  return new SchemaError(`is ${typeof value === 'bigint' ? `${value}n` : String(value)}, not ${allowed}.`);
}

function write(shape: Shape, value: unknown, bytes: Uint8Array, at: number): void {
  switch (shape.kind) {
    case 'bool':
      if (typeof value !== 'boolean') throw outside(value, 'true or false');
      writeBits(bytes, at, 1, Number(value));
      return;
    case 'int':
      if (typeof value !== 'number' || !Number.isInteger(value) || value < shape.min || value > shape.max) {
        throw outside(value, `a whole number from ${shape.min} to ${shape.max}`);
      }
      writeBits(bytes, at, shape.width, value - shape.min);
      return;
    case 'bigint':
      if (typeof value !== 'bigint' || value < 0n || value > shape.max) {
        throw outside(value, `a bigint from 0n to ${shape.max}n`);
      }
      writeBigint(bytes, at >> 3, shape.width >> 3, value);
      return;
    case 'enum': {
      const index = shape.names.indexOf(value as string);
      if (index < 0) throw outside(value, `one of ${shape.names.join(', ')}`);
      writeBits(bytes, at, shape.width, index);
      return;
    }
    case 'array':
      if (!Array.isArray(value) || value.length !== shape.length) {
        throw new SchemaError(`is not an array of ${shape.length} items.`);
      }
      writeItems(shape.item, value, bytes, at);
      return;
    case 'list':
      if (!Array.isArray(value) || value.length > shape.max) {
        throw new SchemaError(`is not an array of at most ${shape.max} items.`);
      }
      write(shape.head, value.length, bytes, at);
      writeItems(shape.item, value, bytes, at + shape.offset);
      return;
    case 'nullable':
      write(shape.head, value !== null, bytes, at);
      if (value !== null) write(shape.item, value, bytes, at + shape.offset);
      return;
    case 'tagged': {
      if (typeof value !== 'object' || value === null) throw outside(value, 'an object');
      writePart('kind', shape.head, (value as { kind?: unknown }).kind, bytes, at);
      const variant = variantOf(shape, value) as Variant;
      // The rules could read such a field here, and not once the value has been through the chain.
      const foreign = foreignFields(shape, variant).find((name) => Object.hasOwn(value, name));
      if (foreign) throw new SchemaError(`has the field ${foreign}, which a ${variant.name} doesn't have.`);
      write(variant.shape, value, bytes, at + shape.offset);
      return;
    }
    case 'struct':
      if (typeof value !== 'object' || value === null) throw outside(value, 'an object');
      for (const { name, shape: inner, offset } of shape.fields) {
        writePart(name, inner, (value as Record<string, unknown>)[name], bytes, at + offset);
      }
  }
}

function writePart(key: string | number, shape: Shape, value: unknown, bytes: Uint8Array, at: number): void {
  try {
    write(shape, value, bytes, at);
  } catch (error) {
    throw within(key, error);
  }
}

function writeItems(item: Shape, items: readonly unknown[], bytes: Uint8Array, at: number): void {
  for (let index = 0; index < items.length; index++)
    writePart(index, item, items[index], bytes, at + index * item.width);
}

function requireZero(bytes: Uint8Array, from: number, to: number): void {
  if (to > from && readBits(bytes, from, to - from) !== 0)
    throw new SchemaError('has padding that is not zero.');
}

function read(shape: Shape, bytes: Uint8Array, at: number): unknown {
  switch (shape.kind) {
    case 'bool':
      return readBits(bytes, at, 1) === 1;
    case 'int': {
      const value = readBits(bytes, at, shape.width) + shape.min;
      if (value > shape.max) throw outside(value, `at most ${shape.max}`);
      return value;
    }
    case 'bigint': {
      const value = readBigint(bytes, at >> 3, shape.width >> 3);
      if (value > shape.max) throw outside(value, `at most ${shape.max}n`);
      return value;
    }
    case 'enum': {
      const index = readBits(bytes, at, shape.width);
      if (index >= shape.names.length) throw outside(index, `the index of one of ${shape.names.join(', ')}`);
      return shape.names[index];
    }
    case 'array':
      return readItems(shape.item, shape.length, bytes, at);
    case 'list':
    case 'nullable': {
      const count = Number(read(shape.head, bytes, at));
      requireUnused(shape, count * shape.item.width, bytes, at);
      if (shape.kind === 'list') return readItems(shape.item, count, bytes, at + shape.offset);
      return count === 0 ? null : read(shape.item, bytes, at + shape.offset);
    }
    case 'tagged': {
      const kind = readPart('kind', shape.head, bytes, at);
      const variant = variantOf(shape, { kind }) as Variant;
      requireUnused(shape, variant.shape.width, bytes, at);
      return { kind, ...(read(variant.shape, bytes, at + shape.offset) as object) };
    }
    case 'struct': {
      const value: Record<string, unknown> = {};
      let end = at;
      for (const { name, shape: inner, offset } of shape.fields) {
        requireZero(bytes, end, at + offset);
        value[name] = readPart(name, inner, bytes, at + offset);
        end = at + offset + inner.width;
      }
      requireZero(bytes, end, at + shape.width);
      return value;
    }
  }
}

function readPart(key: string | number, shape: Shape, bytes: Uint8Array, at: number): unknown {
  try {
    return read(shape, bytes, at);
  } catch (error) {
    throw within(key, error);
  }
}

function readItems(item: Shape, count: number, bytes: Uint8Array, at: number): unknown[] {
  const items: unknown[] = [];
  while (items.length < count)
    items.push(readPart(items.length, item, bytes, at + items.length * item.width));
  return items;
}

/** All but the head, and the `used` bits that it announces, is padding. */
function requireUnused(
  { head, offset, width }: HeadedShape,
  used: number,
  bytes: Uint8Array,
  at: number,
): void {
  requireZero(bytes, at + head.width, at + offset);
  requireZero(bytes, at + offset + used, at + width);
}

/** The one canonical encoding of a value. Throws a `SchemaError` that names what is out of range. */
export function encode<T>(schema: Schema<T>, value: T): Uint8Array {
  const bytes = new Uint8Array(byteLength(schema));
  write(schema, value, bytes, 0);
  return bytes;
}

/** Accepts exactly what `encode` can produce. */
export function decode<T>(schema: Schema<T>, bytes: Uint8Array): T {
  if (bytes.length !== byteLength(schema)) {
    throw new SchemaError(`is ${bytes.length} bytes long, not ${byteLength(schema)}.`);
  }
  requireZero(bytes, schema.width, bytes.length * 8);
  return read(schema, bytes, 0) as T;
}
