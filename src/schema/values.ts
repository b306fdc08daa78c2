import { type Schema, type Shape, variantOf } from './shapes.ts';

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
      const items: unknown[] = [];
      while (items.length < shape.length) items.push(copyOf(first));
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

/** Follows the value and not a schema, as the referee and the circuits do: within a step, the two may differ. */
function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const twin: Record<string, unknown> = { ...value };
  for (const name in twin) if (typeof twin[name] === 'object') twin[name] = copyOf(twin[name]);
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
export function copy<T>(_schema: Schema<T>, value: T): T {
  return copyOf(value) as T;
}
