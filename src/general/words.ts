import { seatList } from '../engine/seat-list.ts';
import type { Hints } from '../parts/guide.ts';
import { roleOf } from '../schema/roles.ts';
import { isScalar, type Shape, type Variant, variantOf } from '../schema/shapes.ts';

const SHOWN_DIGITS = 12;
const SQUARE_FIELD = /^(from|to|square)$/;

/** `lastBid` and `last-bid` both give "last bid". */
export function spaced(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[-_]+/g, ' ')
    .toLowerCase();
}

export function labelOf(name: string): string {
  return spaced(name).replace(/^./, (first) => first.toUpperCase());
}

export function fieldOf(value: unknown, name: string | number): unknown {
  return (value as Record<string, unknown>)[name];
}

/** A value of any schema on one line, with seats by their names. */
export function inWords(shape: Shape, value: unknown, names: readonly string[], hints: Hints = {}): string {
  const part = (inner: Shape, of: unknown): string => inWords(inner, of, names, hints);
  switch (shape.kind) {
    case 'bool':
      return value ? 'yes' : 'no';
    case 'int':
      if (roleOf(shape) !== 'seats') return roleOf(shape) ? (names[value as number] ?? 'nobody') : `${value}`;
      return (
        seatList(value as number)
          .map((seat) => names[seat])
          .join(', ') || 'nobody'
      );
    case 'bigint':
      return `${value}`.length > SHOWN_DIGITS
        ? `0x${(value as bigint).toString(16).slice(0, 8)}…`
        : `${value}`;
    case 'enum':
      // A name such as 'P' may differ from another by its case alone.
      return /[a-z]/.test(value as string) ? spaced(value as string) : (value as string);
    case 'nullable':
      return value === null ? 'none' : part(shape.item, value);
    case 'tagged': {
      const variant = variantOf(shape, value) as Variant;
      const details = part(variant.shape, value);
      return spaced(variant.name) + (details && ` (${details})`);
    }
    case 'array':
    case 'list':
      return `(${(value as unknown[]).map((item) => part(shape.item, item)).join(', ')})`;
    case 'struct':
      return shape.fields
        .filter(({ name }) => fieldOf(value, name) !== null)
        .map(({ name, shape: inner }) => {
          const square =
            inner.kind === 'int' &&
            SQUARE_FIELD.test(name) &&
            hints.squareName?.(fieldOf(value, name) as number);
          return `${spaced(name)} ${square || part(inner, fieldOf(value, name))}`;
        })
        .join(', ');
  }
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
