import { type Entropy, pick, type Random } from '../../src/index.ts';
import type { Shape } from '../../src/schema/shapes.ts';

/** A value within the shape, often at an end of its range. */
export function randomValue(shape: Shape, random: Random, entropy: Entropy): unknown {
  switch (shape.kind) {
    case 'bool':
      return random() < 0.5;
    case 'int':
      return pick([shape.min, shape.max, shape.min + Math.floor(random() * (shape.max - shape.min))], random);
    case 'bigint':
      return pick([0n, shape.max, entropy() % (shape.max + 1n)], random);
    case 'enum':
      return pick(shape.names, random);
    case 'array':
      return Array.from({ length: shape.length }, () => randomValue(shape.item, random, entropy));
    case 'list':
      return Array.from({ length: randomValue(shape.head, random, entropy) as number }, () =>
        randomValue(shape.item, random, entropy),
      );
    case 'nullable':
      return random() < 0.5 ? null : randomValue(shape.item, random, entropy);
    case 'tagged': {
      const variant = pick(shape.variants, random);
      return { kind: variant.name, ...(randomValue(variant.shape, random, entropy) as object) };
    }
    case 'struct':
      return Object.fromEntries(
        shape.fields.map(({ name, shape }) => [name, randomValue(shape, random, entropy)]),
      );
  }
}
