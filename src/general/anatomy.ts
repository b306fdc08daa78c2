// What a value of any schema is made of: its fields, its grids and its dice.
import { roleOf } from '../schema/roles.ts';
import { isScalar, type Shape, type Variant, variantOf } from '../schema/shapes.ts';

export function fieldOf(value: unknown, name: string | number): unknown {
  return (value as Record<string, unknown>)[name];
}

export function isDice(name: string): boolean {
  return name === 'die' || name === 'dice';
}

/** Whether a value is shown in words, and not part by part. */
export function isBrief(shape: Shape): boolean {
  if (shape.kind === 'nullable') return isFlat(shape.item);
  return shape.kind === 'tagged' ? shape.variants.every((variant) => isFlat(variant.shape)) : isScalar(shape);
}

function isFlat(shape: Shape): boolean {
  return shape.kind === 'struct' ? shape.fields.every((field) => isBrief(field.shape)) : isBrief(shape);
}

export interface Grid {
  readonly rows: number;
  readonly columns: number;
  readonly cell: Shape;
}

/** The size and the cell of an array of arrays of brief values, or of a flat one that makes a square of 3 by 3 or more. */
export function gridOf(shape: Shape): Grid | undefined {
  if (shape.kind !== 'array' || roleOf(shape)) return undefined;
  const { item, length } = shape;
  if (item.kind === 'array')
    return isBrief(item.item) ? { rows: length, columns: item.length, cell: item.item } : undefined;
  const side = Math.sqrt(length);
  return isBrief(item) && side >= 3 && Number.isInteger(side)
    ? { rows: side, columns: side, cell: item }
    : undefined;
}

export function rowsOf(grid: unknown, columns: number): unknown[][] {
  const cells = (grid as unknown[]).flat();
  return Array.from({ length: cells.length / columns }, (_, row) =>
    cells.slice(row * columns, (row + 1) * columns),
  );
}

/** The named parts of a value. One that has no fields is its own only part. */
export function partsOf(
  shape: Shape,
  value: unknown,
  name: string,
): { name: string; shape: Shape; value: unknown }[] {
  if (shape.kind === 'tagged') {
    const tag = { name: 'kind', shape: shape.head, value: fieldOf(value, 'kind') };
    return [tag, ...partsOf((variantOf(shape, value) as Variant).shape, value, name)];
  }
  if (shape.kind !== 'struct') return [{ name, shape, value }];
  return shape.fields.map((field) => ({
    name: field.name,
    shape: field.shape,
    value: fieldOf(value, field.name),
  }));
}
