import fc from 'fast-check';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { CborError, decodeCbor, encodeCbor } from '../../channel/wire/cbor.ts';

const read = (bytes) => decodeCbor(Uint8Array.from(bytes), v.unknown());

test('plain values come back as they went in', () => {
  const value = {
    text: 'é',
    list: [1, -2, 2 ** 40, undefined, true],
    wei: [0n, 10n ** 30n],
    bytes: Uint8Array.of(1, 2),
  };
  expect(read(encodeCbor(value))).toEqual(value);
});

test.each([
  ['deep nesting', [...Array(5000).fill(0x81), 0], /nests deeper/],
  ['an array that claims four billion items', [0x9a, 0xff, 0xff, 0xff, 0xff], /more than 4096 items/],
  ['bytes that claim more than is there', [0x5b, 0, 0, 0, 1, 0, 0, 0, 0], /cut short/],
  ['an indefinite length', [0x9f, 0xff], /indefinite/],
  ['a record extension', [0xd9, 0xdf, 0xff, 0x80], /tag 57343/],
  ['a shared reference', [0xd8, 28, 0x80], /tag 28/],
  ['a huge bignum', [0xc2, 0x58, 64, ...Array(64).fill(1)], /broken number/],
  ['trailing bytes', [0, 0], /after its end/],
  ['nothing', [], /cut short/],
])('%s is refused', (_, bytes, problem) => {
  expect(() => read(bytes)).toThrow(problem);
});

test('random bytes give a value or a CborError, and leave prototypes alone', () => {
  const decodes = (bytes) => {
    try {
      read(bytes);
      return true;
    } catch (error) {
      return error instanceof CborError;
    }
  };
  fc.assert(fc.property(fc.uint8Array({ maxLength: 24 }), decodes), { seed: 2, numRuns: 20_000 });
  expect(Object.getPrototypeOf(read(encodeCbor(JSON.parse('{"__proto__":{"x":1}}'))))).toBe(Object.prototype);
});
