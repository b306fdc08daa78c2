/**
 * What a client and the relay say about mail, as CBOR in the relay's `mail` frames.
 *
 * The relay keeps one slot for each room, shelf and sender, and only that sender's signature replaces it.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { MAX_SEATS } from '../../src/subset/seats.ts';
import { derive } from '../model/derive.ts';
import * as field from '../model/fields.ts';
import { encodeCbor } from '../wire/cbor.ts';
import { readMessage } from '../wire/packets.ts';
import { RELAY_LIMITS } from './relay-protocol.ts';

/**
 * - `door`: for readers who don't know the sender yet: an invitation, or a wish for a seat. Anyone may list it.
 * - `table`: a game's mail. It is asked for by its sender's key, so no other slot can take its place.
 * - `keys`: contributions to a table's own keys, until its game starts. It is asked for in the same way.
 */
export type Shelf = 'door' | 'table' | 'keys';

export const MAIL_LIMITS = {
  bodyBytes: { door: 8 * 1024, table: 252 * 1024, keys: 252 * 1024 },
  doorSlots: 32,
  /** Since a slot was last written. The longest time to fund is 90 days. */
  daysKept: 100,
} as const;

const shelf = v.picklist(['door', 'table', 'keys']);
const serial = field.wholeNumber(1, Number.MAX_SAFE_INTEGER);
const key = field.bytesOf(32);

const senders = v.pipe(v.array(key), v.maxLength(MAX_SEATS));

const slotSchema = v.object({
  shelf,
  sender: key,
  /** Rises with each write, so that an old slot can't be put back. */
  serial,
  body: field.bytesOf(0, RELAY_LIMITS.payloadBytes),
  signature: field.signature,
});

/**
 * - `forged`: the signature is false. `stale`: the relay holds this serial or a higher one.
 * - `crowded`: the room's door has no place left. `quota`: this client has too much mail.
 * - `full`: the relay has no space left. `unavailable`: its store fails.
 * - `foreign`: a page from another server writes in a room that is not a table of this one.
 */
const refusalSchema = v.picklist([
  'forged',
  'stale',
  'too-large',
  'crowded',
  'quota',
  'full',
  'unavailable',
  'foreign',
]);

const requestSchema = v.variant('type', [
  /** Asks for these senders' table slots and perhaps the door's, now and whenever another socket writes one. */
  v.object({
    type: v.literal('fetch'),
    door: v.boolean(),
    senders,
    /** The senders whose `keys` slots are wanted too. */
    keys: v.optional(senders),
  }),
  v.object({ type: v.literal('put'), slot: slotSchema }),
]);

const answerSchema = v.variant('type', [
  /** Follows the welcome. A relay that does not send it keeps no mail, and closes a socket that asks for any. */
  v.object({ type: v.literal('ready') }),
  v.object({ type: v.literal('slot'), slot: slotSchema }),
  /** Ends the answer to one `fetch`. `isWhole` is false if the store failed. */
  v.object({ type: v.literal('fetched'), isWhole: v.boolean() }),
  /** Answers one `put`. Without a `refusal`, the slot outlives a crash of the relay. */
  v.object({ type: v.literal('receipt'), shelf, serial, refusal: v.optional(refusalSchema) }),
]);

export type Slot = v.InferOutput<typeof slotSchema>;
export type MailRefusal = v.InferOutput<typeof refusalSchema>;
export type MailRequest = v.InferOutput<typeof requestSchema>;
export type MailAnswer = v.InferOutput<typeof answerSchema>;

const CBOR_LIMITS = { bytes: RELAY_LIMITS.payloadBytes, depth: 4, items: 64 };

/** What a slot's sender signs. */
export function slotDigest(roomId: string, { shelf, serial, body }: Omit<Slot, 'signature'>): Uint8Array {
  return derive('mail slot', utf8ToBytes(`${roomId} ${shelf} ${serial}`), sha256(body));
}

export function encodeMail(message: MailRequest | MailAnswer): Uint8Array {
  return encodeCbor(message);
}

export function decodeMailRequest(bytes: Uint8Array): MailRequest | undefined {
  return readMessage(bytes, requestSchema, CBOR_LIMITS);
}

export function decodeMailAnswer(bytes: Uint8Array): MailAnswer | undefined {
  return readMessage(bytes, answerSchema, CBOR_LIMITS);
}
