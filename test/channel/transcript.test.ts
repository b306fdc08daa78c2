import { beforeAll, expect, test } from 'vitest';
import { nodeEd25519 } from '../../channel/model/signing/node-ed25519.ts';
import { FileFormatError, readTranscript, writeTranscript } from '../../channel/transcript/format.ts';
import { LogVerifier, TranscriptError } from '../../channel/transcript/verifier.ts';
import { encodeCbor } from '../../channel/wire/cbor.ts';
import { playBotGame } from '../../cli/play/bot-game.ts';
import reversi from '../../games/reversi/rules.ts';
import { seededRandom } from '../../src/index.ts';
import auction from '../engine/auction/rules.ts';
import { square } from '../support/local-table.ts';

const transcripts = {};

async function record(game, choose) {
  const { witness } = await playBotGame({ kit: { game }, seats: 2, choose });
  return writeTranscript({ terms: witness.record.terms, entries: await witness.log() });
}

async function verify(game, { terms, entries }) {
  const verifier = await LogVerifier.create({ game, terms, ed25519: nodeEd25519 });
  await verifier.add(entries);
  return verifier;
}

beforeAll(async () => {
  const moves = 'f5d6c5f6e7f4g5e6e3'.match(/../g).map(square);
  transcripts.reversi = await record(reversi, () => moves.shift());
  transcripts.auction = await record(auction, ({ seat }) => ({ amount: 1 + seat }));
});

test('a transcript gives the winner with no network', async () => {
  expect(await verify(reversi, readTranscript(transcripts.reversi))).toMatchObject({
    shares: [1, 0],
    last: { turn: 9 },
    onChain: 0,
  });
});

test.each([reversi, auction])(
  'any one byte of an input or signature changed is found at its turn in $name',
  async (game) => {
    const transcript = readTranscript(transcripts[game.name]);
    let tried = 0;
    for (const { turn, inputs, signatures } of transcript.entries.slice(
      0,
      game === auction ? 5 : undefined,
    )) {
      for (const bytes of [
        ...inputs.flatMap((given) => [given?.input, given?.signature]),
        ...signatures,
      ].filter(Boolean)) {
        for (let at = 0; at < bytes.length; at++, tried++) {
          bytes[at] ^= 1 << (at % 8);
          await expect(verify(game, transcript)).rejects.toMatchObject({ turn });
          bytes[at] ^= 1 << (at % 8);
        }
      }
    }
    expect(tried).toBeGreaterThan(1000);
  },
);

test.each([
  ['a step left out', 4, (entries) => entries.toSpliced(4, 1)],
  [
    'a signature left out',
    3,
    (entries) => entries.with(3, { ...entries[3], signatures: entries[3].signatures.slice(0, 1) }),
  ],
  ['a timeout with no chain', 2, (entries) => entries.with(2, { ...entries[2], inputs: [], timedOut: 2 })],
  [
    'a transaction with no chain',
    9,
    (entries) => entries.with(9, { ...entries[9], signatures: [], transaction: `0x${'1'.repeat(64)}` }),
  ],
  [
    'a result that nobody signed',
    5,
    (entries) => [
      ...entries.slice(0, 6),
      { type: 'result', result: { epoch: 0, shares: [0, 1] }, signatures: [] },
    ],
  ],
])('%s is found', async (_, turn, spoil) => {
  const { terms, entries } = readTranscript(transcripts.reversi);
  await expect(verify(reversi, { terms, entries: spoil(entries) })).rejects.toMatchObject({ turn });
});

test('a damaged file is refused with its cause, and never crashes the reader', async () => {
  const whole = transcripts.reversi;
  expect(() => readTranscript(whole.slice(0, 900))).toThrow('cut short');
  expect(() => readTranscript(new Uint8Array())).toThrow('it is empty');
  expect(() => readTranscript(encodeCbor({ format: 'countersign transcript', version: 5 }))).toThrow(
    'later release',
  );
  const random = seededRandom('transcript');
  for (let round = 0; round < 400; round++) {
    const at = Math.floor(random() * whole.length);
    const damaged = whole.with(at, whole[at] ^ (1 + Math.floor(random() * 255)));
    const error = await (async () => verify(reversi, readTranscript(damaged)))().then(
      () => undefined,
      (thrown) => thrown,
    );
    // A change that means the same, such as the case of a hex digit, still verifies.
    expect(
      error === undefined || error instanceof FileFormatError || error instanceof TranscriptError,
      `${error}`,
    ).toBe(true);
  }
});
