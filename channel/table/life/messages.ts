import * as v from 'valibot';
import { MAX_SEATS } from '../../../src/subset/seats.ts';
import * as field from '../../model/fields.ts';
import { MAX_NAME_LENGTH } from '../../model/limits.ts';
import type { Proposal } from '../../model/proposal.ts';
import { SECRET_BYTES } from '../../model/share-link.ts';
import { hexOfLength } from '../../model/terms-schema.ts';
import { type CborLimits, encodeCbor } from '../../wire/cbor.ts';
import { prefixed, readMessage } from '../../wire/packets.ts';

/** The first byte of a lobby message. A seat's message starts with a higher one. */
const LOBBY_VERSION = 1;

/** Keys are large. The room takes nothing near this size from a stranger. */
const LIMITS: CborLimits = { bytes: 4 * 1024 * 1024, depth: 8, items: 4096 };

const anyBytes = field.bytesOf(0, LIMITS.bytes);
const text = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));

export const botLevelSchema = v.picklist([1, 2, 3]);

/** Only the form is checked here, so that `proposalFault` can name what is wrong with the values. */
export const proposalSchema: v.GenericSchema<unknown, Proposal> = v.object({
  version: v.literal(1),
  game: text,
  options: v.record(text, v.union([text, v.number(), v.boolean()])),
  chainId: field.wholeNumber(0, Number.MAX_SAFE_INTEGER),
  adjudicator: hexOfLength(20),
  referee: hexOfLength(20),
  keyHashes: v.array(hexOfLength(32)),
  refuteWindow: field.counter,
  moveWindow: field.counter,
  clock: v.optional(v.object({ base: field.counter, increment: field.counter })),
  stake: field.wei,
});

export const lobbySeatsSchema = v.pipe(
  v.array(
    v.object({
      kind: v.picklist(['open', 'host', 'guest', 'bot']),
      name: text,
      level: v.optional(botLevelSchema),
      online: v.boolean(),
      hasContributed: v.optional(v.boolean()),
    }),
  ),
  v.maxLength(MAX_SEATS),
);

export const startFields = {
  heldByHost: field.bySeat(field.signature),
  watchSalt: field.bytesOf(SECRET_BYTES),
};

/** Only the form is checked here, so that the check of the keys can name whose are malformed. */
export const keyChainFields = {
  contributions: v.pipe(v.array(anyBytes), v.maxLength(MAX_SEATS)),
  queries: anyBytes,
};

const dismissalSchema = v.picklist(['full', 'taken', 'removed', 'cancelled', 'unsound']);

const messageSchema = v.variant('type', [
  // From the host. Each says all that a guest needs, so any may be lost or repeated.
  v.object({
    type: v.literal('table'),
    salt: field.bytesOf(SECRET_BYTES),
    proposal: proposalSchema,
    seats: lobbySeatsSchema,
    yours: v.optional(field.seat),
    /** In mail, which every guest reads: who has a seat, and whose seat was freed. */
    keys: v.optional(v.pipe(v.array(v.optional(hexOfLength(32))), v.maxLength(MAX_SEATS))),
    removed: v.optional(v.array(hexOfLength(32))),
  }),
  v.object({ type: v.literal('dismissed'), reason: dismissalSchema }),
  v.object({ type: v.literal('start'), terms: v.unknown(), ...startFields }),
  v.object({ type: v.literal('next'), secret: field.bytesOf(SECRET_BYTES) }),
  // From the host, its chain so far; from a guest, that chain with its own contribution.
  v.object({ type: v.literal('keys'), ...keyChainFields }),
  // From a guest, whose key is the one that the room has seen proved.
  v.object({
    type: v.literal('join'),
    name: text,
    account: hexOfLength(20),
    payout: hexOfLength(20),
    seat: v.optional(field.seat),
  }),
  v.object({ type: v.literal('leave') }),
  // From any seat, after the start. Then `leave` and `dismissed` say that the sender will not be back.
  v.object({ type: v.literal('rematch') }),
  v.object({ type: v.literal('spectators') }),
  // By seat, the sender's account of the game clocks.
  v.object({
    type: v.literal('time'),
    /** Its sessions have just opened, so it has heard no other account yet. */
    asks: v.boolean(),
    seats: v.pipe(
      v.array(v.object({ spent: field.counter, isRunning: v.boolean(), moves: field.counter })),
      v.maxLength(MAX_SEATS),
    ),
  }),
]);

export type Dismissal = v.InferOutput<typeof dismissalSchema>;
export type LobbyMessage = v.InferOutput<typeof messageSchema>;
export type LobbyMessageOf<Type extends LobbyMessage['type']> = Extract<LobbyMessage, { type: Type }>;

export function encodeLobbyMessage(message: LobbyMessage): Uint8Array {
  return prefixed(LOBBY_VERSION, encodeCbor(message));
}

export function decodeLobbyMessage(bytes: Uint8Array): LobbyMessage | undefined {
  return bytes[0] === LOBBY_VERSION ? readMessage(bytes.subarray(1), messageSchema, LIMITS) : undefined;
}
