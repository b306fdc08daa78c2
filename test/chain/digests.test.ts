import * as v from 'valibot';
import { bytesToHex, encodePacked, keccak256, toHex, zeroAddress } from 'viem';
import { expect, test } from 'vitest';
import { channelId, inputDigest, stateDigest } from '../../channel/model/digests.ts';
import { MAX_STAKE, MAX_WINDOW, MIN_WINDOW } from '../../channel/model/limits.ts';
import type { Terms } from '../../channel/model/terms.ts';
import { termsSchema } from '../../channel/model/terms-schema.ts';

const filled = (byte, length) => bytesToHex(new Uint8Array(length).fill(byte));
const seat = (n) => ({
  name: `${n}`,
  key: filled(n, 32),
  account: filled(n + 1, 20),
  payout: filled(n + 2, 20),
});
const TERMS: Terms = {
  version: 1,
  game: 'game',
  options: { map: 'small', rounds: 3 },
  chainId: 1,
  adjudicator: filled(1, 20),
  referee: filled(2, 20),
  keyHashes: [filled(3, 32)],
  nonce: filled(4, 32),
  fundingDeadline: 2 ** 40 - 1,
  refuteWindow: MIN_WINDOW,
  moveWindow: MAX_WINDOW,
  stake: MAX_STAKE,
  seats: [seat(10), seat(20)],
};
const second = (change) => ({ seats: [seat(10), { ...seat(20), ...change }] });
const idWith = (change) => bytesToHex(channelId({ ...TERMS, ...change }));

test('every term changes the channel id, and the order of options does not', () => {
  const changes = [
    {},
    { version: 2 },
    { game: 'other' },
    { options: { map: 'small', rounds: '3' } },
    { chainId: 2 },
    ...['adjudicator', 'referee'].map((name) => ({ [name]: filled(9, 20) })),
    { keyHashes: [] },
    { nonce: filled(9, 32) },
    ...['fundingDeadline', 'refuteWindow', 'moveWindow'].map((name) => ({ [name]: 99 })),
    { stake: 1n },
    { seats: TERMS.seats.toReversed() },
    ...Object.entries(seat(30)).map(([name, value]) => second({ [name]: value })),
  ];
  expect(new Set(changes.map(idWith)).size).toBe(changes.length);
  expect(idWith({ options: { rounds: 3, map: 'small' } })).toBe(idWith({}));
});

test('a state and an input are signed under their own tags, with all 32 bits of epoch and turn', () => {
  const [id, hash] = [channelId(TERMS), new Uint8Array(32).fill(5)];
  const [epoch, turn] = [0xfedcba98, 0x89abcdef];
  const expected = (tag, rest) =>
    keccak256(
      encodePacked(
        ['bytes32', 'bytes32', 'uint32', 'uint32', 'bytes'],
        [keccak256(toHex(tag)), toHex(id), epoch, turn, rest],
      ),
    );
  expect(toHex(stateDigest(id, epoch, turn, hash))).toBe(expected('Countersign state 1', toHex(hash)));
  expect(toHex(inputDigest(id, epoch, turn, 3, Uint8Array.of(9)))).toBe(
    expected('Countersign input 1', '0x0309'),
  );
  for (const bad of [-1, 0.5, 2 ** 32]) expect(() => stateDigest(id, 0, bad, hash)).toThrow(RangeError);
});

test('terms that the id cannot hold, or that would lose a stake, are refused', () => {
  expect(v.parse(termsSchema, TERMS)).toEqual(TERMS);
  const changes = [
    { stake: MAX_STAKE + 1n },
    { stake: -1n },
    { fundingDeadline: 2 ** 40 },
    { refuteWindow: MIN_WINDOW - 1 },
    { moveWindow: MAX_WINDOW + 1 },
    { chainId: 0 },
    { nonce: '0x04' },
    { extra: true },
    { options: { rounds: Number.NaN } },
    { seats: [seat(10)] },
    { seats: [10, 20, 30, 40, 50].map(seat) },
    second({ key: seat(10).key }),
    second({ account: seat(10).account.replaceAll('b', 'B') }),
    second({ payout: zeroAddress }),
  ];
  expect(changes.filter((change) => v.is(termsSchema, { ...TERMS, ...change }))).toEqual([]);
});
