import type { Schema, Shape } from './shapes.ts';

function isCompound({ kind }: Shape): boolean {
  return kind === 'array' || kind === 'struct';
}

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
      const isShared = !isCompound(shape.item);
      const items: unknown[] = [];
      while (items.length < shape.length)
        items.push(isShared || items.length === 0 ? first : copyOf(shape.item, first));
      return items;
    }
    case 'struct': {
      const value: Record<string, unknown> = {};
      for (const { name, shape: inner } of shape.fields) value[name] = blankOf(inner);
      return value;
    }
  }
}

function copyOf(shape: Shape, value: unknown): unknown {
  if (shape.kind === 'array') {
    const items = value as unknown[];
    return isCompound(shape.item) ? items.map((item) => copyOf(shape.item, item)) : items.slice();
  }
  if (shape.kind !== 'struct') return value;
  const twin = { ...(value as Record<string, unknown>) };
  for (const { name, shape: inner } of shape.fields) {
    if (isCompound(inner)) twin[name] = copyOf(inner, twin[name]);
  }
  return twin;
}

/** The value whose encoding is all zero bits. */
export function blank<T>(schema: Schema<T>): T {
  return blankOf(schema) as T;
}

export function isBlank<T>(schema: Schema<T>, value: T): boolean {
  if (schema.kind === 'array') return (value as unknown[]).every((item) => isBlank(schema.item, item));
  if (schema.kind !== 'struct') return value === blankOf(schema);
  return schema.fields.every(({ name, shape }) => isBlank(shape, (value as Record<string, unknown>)[name]));
}

/** A deep copy that shares nothing with the original. */
export function copy<T>(schema: Schema<T>, value: T): T {
  return copyOf(schema, value) as T;
}
