import { type Field, isScalar, type Schema, type Shape, variantOf } from './shapes.ts';

function blankOf(shape: Shape): unknown {
  switch (shape.kind) {
    case 'bool':
      return false;
    case 'int':
      return shape.min;
    case 'bigint':
      return 0n;
    case 'enum':
      return shape.names[0];
    case 'array': {
      const first = blankOf(shape.item);
      const isShared = isScalar(shape.item);
      const items: unknown[] = [];
      while (items.length < shape.length)
        items.push(isShared || items.length === 0 ? first : copyOf(shape.item, first));
      return items;
    }
    case 'list':
      return [];
    case 'nullable':
      return null;
    case 'tagged':
      return { kind: shape.variants[0].name, ...(blankOf(shape.variants[0].shape) as object) };
    case 'struct': {
      const value: Record<string, unknown> = {};
      for (const { name, shape: inner } of shape.fields) value[name] = blankOf(inner);
      return value;
    }
  }
}

/** A value may be outside its schema within a step, so this copies whatever parts it has. */
function copyOf(shape: Shape, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  switch (shape.kind) {
    case 'array':
    case 'list':
      if (!Array.isArray(value)) return value;
      return isScalar(shape.item) ? value.slice() : value.map((item) => copyOf(shape.item, item));
    case 'nullable':
      return copyOf(shape.item, value);
    case 'struct':
      return copyFields(shape.fields, value);
    case 'tagged':
      return copyFields(
        shape.variants.flatMap((variant) => variant.shape.fields),
        value,
      );
    default:
      return value;
  }
}

function copyFields(fields: readonly Field[], value: object): object {
  const twin: Record<string, unknown> = { ...value };
  for (const { name, shape } of fields)
    if (!isScalar(shape) && twin[name]) twin[name] = copyOf(shape, twin[name]);
  return twin;
}

/** The value whose encoding is all zero bits. */
export function blank<T>(schema: Schema<T>): T {
  return blankOf(schema) as T;
}

export function isBlank<T>(schema: Schema<T>, value: T): boolean {
  if (schema.kind === 'array') return (value as unknown[]).every((item) => isBlank(schema.item, item));
  if (schema.kind === 'list') return (value as unknown[]).length === 0;
  if (schema.kind === 'tagged') {
    const [first] = schema.variants;
    return variantOf(schema, value) === first && isBlank(first.shape, value);
  }
  if (schema.kind !== 'struct') return value === blankOf(schema);
  return schema.fields.every(({ name, shape }) => isBlank(shape, (value as Record<string, unknown>)[name]));
}

/** A deep copy that shares nothing with the original. */
export function copy<T>(schema: Schema<T>, value: T): T {
  return copyOf(schema, value) as T;
}
