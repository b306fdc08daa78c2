import { byteLength, type Schema, type Shape } from './shapes.ts';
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

function within(step: string, error: unknown): unknown {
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
      for (let index = 0; index < shape.length; index++) {
        try {
          write(shape.item, value[index], bytes, at + index * shape.item.width);
        } catch (error) {
          throw within(`[${index}]`, error);
        }
      }
      return;
    case 'struct':
      if (typeof value !== 'object' || value === null) throw outside(value, 'an object');
      for (const { name, shape: inner, offset } of shape.fields) {
        try {
          write(inner, (value as Record<string, unknown>)[name], bytes, at + offset);
        } catch (error) {
          throw within(`.${name}`, error);
        }
      }
  }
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
    case 'array': {
      const items: unknown[] = [];
      try {
        while (items.length < shape.length)
          items.push(read(shape.item, bytes, at + items.length * shape.item.width));
      } catch (error) {
        throw within(`[${items.length}]`, error);
      }
      return items;
    }
    case 'struct': {
      const value: Record<string, unknown> = {};
      let end = at;
      for (const { name, shape: inner, offset } of shape.fields) {
        requireZero(bytes, end, at + offset);
        try {
          value[name] = read(inner, bytes, at + offset);
        } catch (error) {
          throw within(`.${name}`, error);
        }
        end = at + offset + inner.width;
      }
      requireZero(bytes, end, at + shape.width);
      return value;
    }
  }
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
