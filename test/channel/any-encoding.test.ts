import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FileFormatError, readTranscript } from '../../channel/transcript/format.ts';
import { seededRandom } from '../../src/index.ts';

const released = readTranscript(readFileSync(`${import.meta.dirname}/../released/v1/zenet.cbor`));
const paid = {
  type: 'closing',
  kind: 'settled',
  shares: [1, 0],
  payouts: [2n * 10n ** 18n, 0n],
  transaction: `0x${'1'.repeat(64)}`,
};
const transcript = {
  terms: { ...released.terms, stake: 0n, chainId: 2 ** 40 },
  entries: [...released.entries.slice(0, 6), paid],
};

/** Encodes a value in a form that `pick` chooses from all that are valid, of which the first is the shortest. */
function encode(value, pick) {
  const bigEndian = (number, width) => [...Buffer.from(number.toString(16).padStart(2 * width, '0'), 'hex')];
  function head(major, size) {
    const widths = [1, 2, 4, 8].filter((width) => size < 256n ** BigInt(width));
    const long = widths.map((width) => [(major << 5) | (24 + Math.log2(width)), ...bigEndian(size, width)]);
    return pick(size < 24 ? [[(major << 5) | Number(size)], ...long] : long);
  }
  const string = (major, bytes) => [...head(major, bytes.length), ...bytes];
  const chunked = (major, bytes) => [
    (major << 5) | 31,
    ...string(major, bytes.slice(0, 1)),
    ...string(major, bytes.slice(1)),
    0xff,
  ];
  const list = (major, size, items) => {
    const inner = items.flatMap((item) => encode(item, pick));
    return pick([
      [...head(major, size), ...inner],
      [(major << 5) | 31, ...inner, 0xff],
    ]);
  };
  if (value === undefined) return [0xf7];
  if (typeof value === 'boolean') return [0xf4 + Number(value)];
  if (typeof value === 'string') return pick([string, chunked])(3, [...Buffer.from(value)]);
  if (value instanceof Uint8Array)
    return [...pick([[], [0xd8, 64]]), ...pick([string, chunked])(2, [...value])];
  if (Array.isArray(value)) return list(4, value.length, value);
  if (typeof value === 'object') return list(5, Object.keys(value).length, Object.entries(value).flat());
  return pick([head(0, BigInt(value)), [0xc2, ...string(2, bigEndian(value, 12))]]);
}

const file = (pick) =>
  Uint8Array.from([
    ...pick([[], [0xd9, 0xd9, 0xf7]]),
    ...encode({ format: 'countersign transcript', version: 1, ...transcript }, pick),
  ]);

test('a transcript that is saved again in the shortest form reads the same, with its stake and payout of 0', () => {
  expect(readTranscript(file(([shortest]) => shortest))).toEqual(transcript);
});

test('a transcript reads the same in any other encoding, and is refused when it is cut anywhere', () => {
  const random = seededRandom('encodings');
  for (let round = 0; round < 40; round++) {
    const bytes = file((forms) => forms[Math.floor(random() * forms.length)]);
    expect(readTranscript(bytes)).toEqual(transcript);
    expect(() => readTranscript(bytes.slice(0, Math.floor(random() * bytes.length)))).toThrow(
      FileFormatError,
    );
  }
});

test.each([
  ['nests without end', new Uint8Array(100_000).fill(0x9f), 'nests deeper'],
  ['holds too many items', new Uint8Array(5_000_000).fill(0x9f, 0, 1), 'more than 4000000 items'],
])('a file that %s is refused', (_, bytes, cause) => {
  expect(() => readTranscript(bytes)).toThrow(cause);
});
