import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { MAX_SEATS } from '../../src/index.ts';
import { derive } from '../model/derive.ts';
import * as field from '../model/fields.ts';
import { SECRET_BYTES } from '../model/share-link.ts';
import { termsSchema } from '../model/terms-schema.ts';
import { secondsLeftAt, type TimeLeft } from '../model/time-control.ts';
import type { SharedCipher } from '../network/ciphers.ts';
import { RELAY_LIMITS } from '../network/relay-protocol.ts';
import { logEntrySchema } from '../transcript/format.ts';
import { readMessage } from '../wire/packets.ts';

/** The first byte of a packet in a watch room. Only these two, with no body, go to a player. */
export const FOLLOW = 1;
export const UNFOLLOW = 2;
/** Followed by a message under the room's cipher. */
export const NEWS = 3;

const LIMITS = { bytes: RELAY_LIMITS.payloadBytes, depth: 8, items: 16_384 };

const newsSchema = v.variant('type', [
  /** A player offers its log. `signature` is on `sourceDigest`. */
  v.object({
    type: v.literal('source'),
    terms: termsSchema,
    salt: field.bytesOf(SECRET_BYTES),
    seat: field.seat,
    signature: field.signature,
  }),
  /** The player's latest turn, so that a spectator notices when the one it follows falls behind. */
  v.object({ type: v.literal('turn'), turn: field.counter }),
  /** By seat, in milliseconds: what its clock shows the player, and if it runs, how soon it counts down. */
  v.object({
    type: v.literal('clocks'),
    seats: v.pipe(
      v.array(v.object({ left: field.counter, startsIn: v.optional(field.counter) })),
      v.maxLength(MAX_SEATS),
    ),
  }),
  /** Entries of the player's log from index `from` on. */
  v.object({
    type: v.literal('entries'),
    from: field.counter,
    entries: v.array(logEntrySchema),
    isLast: v.boolean(),
  }),
]);

export type News = v.InferOutput<typeof newsSchema>;

type ClockNews = Extract<News, { type: 'clocks' }>;

/** Two devices never agree on the time of day, so only durations travel. */
export function clockNews(times: readonly TimeLeft[], now: number): ClockNews {
  const seats = times.map((time) => ({
    left: Math.round(1000 * secondsLeftAt(time, now)),
    startsIn: time.since === undefined ? undefined : Math.max(0, time.since - now),
  }));
  return { type: 'clocks', seats };
}

export function timesIn({ seats }: ClockNews, heardAt: number): TimeLeft[] {
  return seats.map(({ left, startsIn }) => ({
    left,
    since: startsIn === undefined ? undefined : heardAt + startsIn,
  }));
}

/** Ties a seat's key to one socket, so that a spectator can't pose as a player. */
export function sourceDigest(secret: Uint8Array, socket: number): Uint8Array {
  return derive('watch source', secret, utf8ToBytes(String(socket)));
}

export function readNews(packet: Uint8Array, cipher: SharedCipher): News | undefined {
  const plain = packet[0] === NEWS ? cipher.open(packet.subarray(1)) : undefined;
  return plain && readMessage(plain, newsSchema, LIMITS);
}
