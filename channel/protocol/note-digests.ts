// Offers, notes and put-outs are signed by a seat's key, and bind nothing on chain.

import { keccak_256 } from '@noble/hashes/sha3.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { encode, type Seat, uint } from '../../src/index.ts';
import { hashText } from '../model/digests.ts';
import type { PutOut } from '../model/statements.ts';
import type { Note } from './log.ts';

const NOTE_TAG = hashText('countersign.note.v1');
const OFFER_TAG = hashText('countersign.offer.v1');
const PUT_OUT_TAG = hashText('countersign.put-out.v1');
const UINT32 = uint(2 ** 32 - 1);

export function noteDigest(
  channel: Uint8Array,
  { seat, serial, topic, body }: Omit<Note, 'signature'>,
): Uint8Array {
  return keccak_256(
    concatBytes(NOTE_TAG, channel, Uint8Array.of(seat), encode(UINT32, serial), hashText(topic), body),
  );
}

export function offerDigest(channel: Uint8Array, seat: Seat, round: number, agrees: boolean): Uint8Array {
  return keccak_256(
    concatBytes(OFFER_TAG, channel, Uint8Array.of(seat, Number(agrees)), encode(UINT32, round)),
  );
}

export function putOutDigest(
  channel: Uint8Array,
  { epoch, turn, seats }: Omit<PutOut, 'signatures'>,
): Uint8Array {
  return keccak_256(
    concatBytes(PUT_OUT_TAG, channel, encode(UINT32, epoch), encode(UINT32, turn), Uint8Array.of(seats)),
  );
}
