import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  array,
  bits,
  blank,
  bool,
  copy,
  decode,
  encode,
  FIELD_MODULUS,
  field,
  int,
  isBlank,
  oneOf,
  resolveOptions,
  SchemaError,
  struct,
  uint,
} from '../../src/index.ts';

const Mixed = struct({
  flag: bool,
  small: int(-3, 9),
  wide: uint(2 ** 32 - 1),
  name: oneOf('a', 'b', 'c'),
  pairs: array(struct({ count: uint(5), mask: bits(13) }), 2),
  tail: uint(6),
});

test('a value is packed from the top bit down, with bigints on whole bytes', () => {
  const schema = struct({ flag: bool, count: uint(6), mask: bits(12), last: uint(3) });
  expect([...encode(schema, { flag: true, count: 5, mask: 0xabcn, last: 2 })]).toEqual([
    0b11010000, 0x0a, 0xbc, 0b10000000,
  ]);
});

test('every value decodes to itself', () => {
  const pair = fc.record({ count: fc.nat(5), mask: fc.bigInt(0n, 8191n) });
  const values = fc.record({
    flag: fc.boolean(),
    small: fc.integer({ min: -3, max: 9 }),
    wide: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    name: fc.constantFrom('a', 'b', 'c'),
    pairs: fc.tuple(pair, pair),
    tail: fc.nat(6),
  });
  fc.assert(
    fc.property(values, (value) => void expect(decode(Mixed, encode(Mixed, value))).toEqual(value)),
    { seed: 1 },
  );
  for (const width of [1, 63, 64, 65, 200, 256]) {
    const most = (1n << BigInt(width)) - 1n;
    expect(decode(bits(width), encode(bits(width), most))).toBe(most);
  }
});

test('no value has a second encoding', () => {
  const bytes = encode(Mixed, blank(Mixed));
  const outcomes = Array.from({ length: bytes.length * 8 }, (_, bit) => {
    const changed = bytes.with(bit >> 3, 128 >> (bit & 7));
    try {
      return `${encode(Mixed, decode(Mixed, changed))}` === `${changed}` ? 'same' : 'second encoding';
    } catch (error) {
      return error instanceof SchemaError ? 'refused' : 'crashed';
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['same', 'refused']));
  expect(() => decode(Mixed, Uint8Array.of(...bytes, 0))).toThrow(/bytes long/);
  expect(() => decode(field, encode(bits(256), FIELD_MODULUS))).toThrow(SchemaError);
});

test('a value out of range is named by its path', () => {
  const value = blank(Mixed);
  value.pairs[1].count = 6;
  expect(() => encode(Mixed, value)).toThrow('pairs[1].count is 6, not a whole number from 0 to 5.');
});

test('a copy shares nothing with its original', () => {
  const original = blank(Mixed);
  const twin = copy(Mixed, original);
  twin.pairs[0].mask = 1n;
  expect([isBlank(Mixed, original), isBlank(Mixed, twin)]).toEqual([true, false]);
});

test('options are read as people type them, and a wrong one names the choices', () => {
  const specs = { fog: { values: [true, false] }, rounds: { min: 1, max: 200, default: 30 } } as const;
  expect(resolveOptions(specs, { fog: ' False' })).toEqual({ fog: false, rounds: 30 });
  expect(() => resolveOptions(specs, { rounds: '1e2' })).toThrow('from 1 to 200');
  expect(() => resolveOptions(specs, { map: 'x' })).toThrow('this game has fog, rounds');
});
