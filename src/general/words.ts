import { seatList } from '../engine/seat-list.ts';
import type { Hints } from '../parts/guide.ts';
import { roleOf } from '../schema/roles.ts';
import { type Shape, type Variant, variantOf } from '../schema/shapes.ts';
import { fieldOf } from './anatomy.ts';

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
