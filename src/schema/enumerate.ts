import type { Random } from '../engine/random.ts';
import type { Shape } from './shapes.ts';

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
  }
}

/** Builds a value from one digit for each scalar, in the order of declaration. */
function build(shape: Shape, digit: (base: number) => number): unknown {
  switch (shape.kind) {
    case 'bool':
      return digit(2) === 1;
    case 'int':
      return shape.min + digit(countValues(shape));
    case 'bigint':
      // A wide value's digit is rounded, and may land just past the end.
      return BigInt(digit(countValues(shape))) % (shape.max + 1n);
    case 'enum':
      return shape.names[digit(shape.names.length)];
    case 'array':
      return Array.from({ length: shape.length }, () => build(shape.item, digit));
    case 'struct':
      return Object.fromEntries(shape.fields.map((field) => [field.name, build(field.shape, digit)]));
  }
}

/** Every value of a small schema, in the order of their encodings. */
export function allValues(shape: Shape): unknown[] {
  const length = countValues(shape);
  return Array.from({ length }, (_, index) => {
    let weight = length;
    return build(shape, (base) => {
      weight /= base;
      return Math.floor(index / weight) % base;
    });
  });
}

export function randomValue(shape: Shape, random: Random): unknown {
  return build(shape, (base) => Math.floor(random() * base));
}
