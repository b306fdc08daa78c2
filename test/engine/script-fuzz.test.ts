import fc from 'fast-check';
import { expect, test } from 'vitest';
import empires from '../../games/empires/notation.ts';
import zenet from '../../games/zenet/notation.ts';
import { NotationError, seededEntropy } from '../../src/index.ts';

const ZENET = { game: 'zenet', moves: [{ throw: 3, from: 9, hidden: false }, { throw: 2 }] };
const ORDERS = { deploy: [[0, 1]], hide: [[0, 1]], marches: [[0, 1, 1]] };
const EMPIRES = { game: 'empires', seats: 2, deal: '0x1', rounds: [{ orders: [{}, ORDERS], roll: '0x2' }] };

/** Each gives the value with one of its parts, or all of it, replaced. */
function placesIn(value) {
  const inner = Object.entries(value instanceof Object ? value : {}).flatMap(([key, part]) =>
    placesIn(part).map((put) => (other) => Object.assign(structuredClone(value), { [key]: put(other) })),
  );
  return [(other) => other, ...inner];
}

test.each([
  ['Zenet', zenet, ZENET],
  ['Empires', empires, EMPIRES],
])('a mangled %s script is replayed, or is refused with its line', (_, notation, script) => {
  const replay = (text) => [...notation.replay(text, seededEntropy(0))];
  const whole = JSON.stringify(script);
  expect(replay(whole)).toHaveLength(1);

  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.integer({ min: -2, max: 45 }),
    fc.maxSafeInteger(),
  );
  const changed = fc
    .tuple(fc.constantFrom(...placesIn(script)), values)
    .map(([put, value]) => JSON.stringify(put(value)));
  const spliced = fc
    .tuple(fc.nat(whole.length), fc.nat(8), fc.string({ maxLength: 4 }))
    .map(([at, cut, text]) => whole.slice(0, at) + text + whole.slice(at + cut));
  const nested = `{"game":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
  fc.assert(
    fc.property(fc.oneof(changed, spliced), (text) => {
      try {
        replay(text);
      } catch (error) {
        expect(error).toBeInstanceOf(NotationError);
      }
    }),
    { seed: 1, numRuns: 2000, examples: [[nested]] },
  );
});
