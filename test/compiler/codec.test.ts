import { expect, test } from 'vitest';
import { compileRules } from '../../src/compiler/referee.ts';
import { decode, encode, pick, type Random, seededEntropy, seededRandom } from '../../src/index.ts';
import { randomValue } from './random-values.ts';
import { compareOnAnvil, gameWith, importGame, writeRules } from './scratch-game.ts';

const SCALARS =
  `bool|uint(0)|uint(1)|uint(5)|uint(63)|uint(2 ** 32 - 1)|int(-3, 3)|int(7, 300)|int(-(2 ** 32 - 1), -9)
|bits(0)|bits(3)|bits(64)|bits(250)|bits(256)|field|oneOf('a')|oneOf('a', 'b', 'c')|struct({})`.split('|');

function randomSchema(random: Random, depth: number): string {
  const kind =
    depth === 0 ? 'scalar' : pick(['scalar', 'array', 'struct', 'list', 'nullable', 'tagged'], random);
  if (kind === 'scalar') return pick(SCALARS, random);
  if (kind === 'array') return `array(${randomSchema(random, depth - 1)}, ${pick([0, 1, 2, 3], random)})`;
  const inner = () => randomSchema(random, depth - 1);
  if (kind === 'list') return `list(${inner()}, ${pick([0, 1, 2, 3], random)})`;
  if (kind === 'nullable') return `nullable(${inner()})`;
  if (kind === 'tagged')
    return `tagged({ one: { a: ${inner()}, n: uint(2) }, none: {}, two: { n: nullable(int(-4, 9)), b: ${inner()} } })`;
  return `struct({ ${[...'abc'].map((name) => `${name}: ${randomSchema(random, depth - 1)}`)} })`;
}

const seeded = seededRandom('schemas');
const randomStruct = () => `struct({ ${[...'abcde'].map((name) => `${name}: ${randomSchema(seeded, 3)}`)} })`;

test.each([
  ['every scalar', `struct({ ${SCALARS.map((scalar, at) => `f${at}: ${scalar}`)} })`],
  [
    'named moves',
    'list(tagged({ bid: { n: uint(5), salt: bits(9) }, liar: {}, raise: { n: nullable(uint(2)) } }), 3)',
  ],
  ['a bare number', 'int(-2, 2)'],
  ['a random schema', randomStruct()],
  ['another random schema', randomStruct()],
])('the referee reads and writes exactly the canonical encodings of %s', async (name, schema) => {
  const [random, entropy] = [seededRandom(name), seededEntropy(name)];
  const file = writeRules(gameWith(`state: ${schema}`));
  const { state } = await importGame(file);
  const canonical = Array.from({ length: 12 }, () => encode(state, randomValue(state, random, entropy)));
  const flipped = canonical
    .slice(0, 3)
    .flatMap((bytes) =>
      Array.from({ length: 8 * bytes.length }, (_, bit) =>
        bytes.with(bit >> 3, bytes[bit >> 3] ^ (1 << (bit & 7))),
      ),
    );
  const resized = [new Uint8Array(), canonical[0].slice(1), Uint8Array.of(...canonical[0], 0)];
  let refused = 0;
  const probes = [...canonical, ...flipped, ...resized].map((bytes) => ({
    name: 'step',
    args: [bytes, []],
    expect() {
      refused++;
      decode(state, bytes);
      refused--;
      return [bytes];
    },
  }));
  const compared = await compareOnAnvil(await compileRules(file), probes);
  expect(compared.find(({ difference }) => difference)).toBeUndefined();
  expect(refused).toBeGreaterThan(resized.length);
  expect(refused).toBeLessThanOrEqual(probes.length - canonical.length);
});
