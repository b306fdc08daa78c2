import { pick, type Random } from '../engine/random.ts';
import { array, type HeadedShape, type Shape } from './shapes.ts';

/** The most values that are worth listing. It is enough for any pair of squares on a chessboard. */
export const MAX_LISTED = 4096;

/** How many values a schema allows. Past 2^53 it is rough, and may be infinite. */
export function countValues(shape: Shape): number {
  switch (shape.kind) {
    case 'bool':
      return 2;
    case 'int':
      return shape.max - shape.min + 1;
    case 'bigint':
      return Number(shape.max) + 1;
    case 'enum':
      return shape.names.length;
    case 'array':
      return countValues(shape.item) ** shape.length;
    case 'struct':
      return shape.fields.reduce((count, field) => count * countValues(field.shape), 1);
    case 'nullable':
    case 'list':
    case 'tagged':
      return formsOf(shape).reduce((count, form) => count + (form.shape ? countValues(form.shape) : 1), 0);
  }
}

/** What may follow a head, by the head's value. */
interface Form {
  readonly shape?: Shape;
  readonly finish?: (value: unknown) => unknown;
}

function formsOf(shape: HeadedShape): Form[] {
  if (shape.kind === 'nullable') return [{}, { shape: shape.item }];
  if (shape.kind === 'list')
    return Array.from({ length: shape.max + 1 }, (_, length) => ({ shape: array(shape.item, length) }));
  return shape.variants.map(({ name, shape: fields }) => ({
    shape: fields,
    finish: (value) => ({ kind: name, ...(value as object) }),
  }));
}

/** A scalar's value number `index`. */
function scalarAt(shape: Shape, index: number): unknown {
  if (shape.kind === 'int') return shape.min + index;
  if (shape.kind === 'enum') return shape.names[index];
  // A wide value's index is rounded, and may land just past the end.
  return shape.kind === 'bigint' ? BigInt(index) % (shape.max + 1n) : index === 1;
}

/** Every way to pick one of each, with the first varying slowest. */
function combinations(choices: readonly unknown[][]): unknown[][] {
  return choices.reduce<unknown[][]>(
    (starts, next) => starts.flatMap((start) => next.map((value) => [...start, value])),
    [[]],
  );
}

/** Every value of a small schema, in the order of their encodings. */
export function allValues(shape: Shape): unknown[] {
  switch (shape.kind) {
    case 'array':
      return combinations(Array.from({ length: shape.length }, () => allValues(shape.item)));
    case 'struct':
      return combinations(shape.fields.map((field) => allValues(field.shape))).map((values) =>
        Object.fromEntries(shape.fields.map(({ name }, at) => [name, values[at]])),
      );
    case 'nullable':
    case 'list':
    case 'tagged':
      return formsOf(shape).flatMap((form) =>
        (form.shape ? allValues(form.shape) : [null]).map((value) => form.finish?.(value) ?? value),
      );
    default:
      return Array.from({ length: countValues(shape) }, (_, index) => scalarAt(shape, index));
  }
}

/** Every variant, and every length of a list, is as likely as the others. */
export function randomValue(shape: Shape, random: Random): unknown {
  switch (shape.kind) {
    case 'array':
      return Array.from({ length: shape.length }, () => randomValue(shape.item, random));
    case 'struct':
      return Object.fromEntries(shape.fields.map((field) => [field.name, randomValue(field.shape, random)]));
    case 'nullable':
    case 'list':
    case 'tagged': {
      const form = pick(formsOf(shape), random);
      const value = form.shape ? randomValue(form.shape, random) : null;
      return form.finish?.(value) ?? value;
    }
    default:
      return scalarAt(shape, Math.floor(random() * countValues(shape)));
  }
}
