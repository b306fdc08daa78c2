import { equalBytes } from '@noble/ciphers/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { ClientError } from '../model/client-error.ts';
import type { Lobby, TableRecord } from '../model/table-record.ts';
import { hexOfLength, termsSchema } from '../model/terms-schema.ts';
import { roomIdOf, SECRET_BYTES } from '../network/share-link.ts';
import type { Saved } from '../protocol/saved.ts';
import type { Lease, Store } from '../store/table-store.ts';
import { difference, proposalFault } from '../table/lobby/checks.ts';
import { botLevelSchema, lobbySeatsSchema, proposalSchema, startFields } from '../table/lobby/messages.ts';
import { logEntrySchema } from '../transcript/format.ts';
import { decodeCbor, encodeCbor } from '../wire/cbor.ts';
import * as field from '../wire/fields.ts';
import { newGameId } from './new-table.ts';
import { seatRecordOf } from './seat-record.ts';
import { serverSchema } from './server.ts';
import { seatIn, summaryOf } from './summary-of.ts';
import type { Platform } from './types.ts';
import { venueAt } from './venue.ts';

const FORMAT = 'countersign seat';
const CHECKSUM_BYTES = 32;
const LIMITS = { bytes: 64 * 1024 * 1024, depth: 12, items: 4 * 1024 * 1024 };

const entrySchema = v.object({
  name: v.string(),
  key: hexOfLength(32),
  account: hexOfLength(20),
  payout: hexOfLength(20),
});
const occupantSchema = v.object({
  kind: v.picklist(['host', 'guest', 'bot']),
  entry: entrySchema,
  level: v.optional(botLevelSchema),
});
const lobbySchema: v.GenericSchema<unknown, Lobby> = v.object({
  seats: v.array(occupantSchema),
  removed: v.array(hexOfLength(32)),
  manualStart: v.boolean(),
});
const secret = field.bytesOf(SECRET_BYTES);

const recordSchema = v.object({
  version: v.literal(1),
  created: field.wholeNumber(0, Number.MAX_SAFE_INTEGER),
  proposal: proposalSchema,
  held: v.pipe(
    v.array(
      v.object({
        identity: v.object({ key: field.bytesOf(32), account: hexOfLength(32) }),
        entry: entrySchema,
        bot: v.optional(botLevelSchema),
      }),
    ),
    v.nonEmpty(),
  ),
  meeting: v.optional(v.object({ secret, salt: secret, hostKey: hexOfLength(32), pasted: v.boolean() })),
  server: v.optional(serverSchema),
  lobby: v.optional(lobbySchema),
  guest: v.optional(v.object({ seats: lobbySeatsSchema, seat: v.optional(field.seat) })),
  start: v.object({ terms: termsSchema, ...startFields }),
  spectators: v.optional(v.boolean()),
  moves: v.optional(field.wholeNumber(0, Number.MAX_SAFE_INTEGER)),
});

/** The session takes `saved` as it takes its own store's, behind the file's checksum. */
const writeSchema = v.object({
  saved: v.custom<Saved>((saved) => v.is(v.object({ version: v.literal(1) }), saved)),
  entries: v.array(logEntrySchema),
  secrets: v.array(v.object({ commitment: v.bigint(), bytes: v.instance(Uint8Array) })),
});

const fileSchema = v.object({
  format: v.literal(FORMAT),
  version: v.literal(1),
  record: recordSchema,
  seats: v.array(writeSchema),
});

/** Marks the game as given up before the file exists, so that two devices never both hold it. */
export async function exportSeats(lease: Lease, record: TableRecord): Promise<Uint8Array> {
  const { start } = record;
  if (!start || record.away === 'importing')
    throw new ClientError('usage', 'Only a game that has started can be moved.');
  const seats = [];
  for (const held of record.held) {
    const store = await lease.seat(seatRecordOf(record, start.terms, held));
    seats.push({ saved: store.saved, entries: await store.log(), secrets: await store.secrets() });
  }
  const given = { ...record, away: 'exported' } as const;
  await lease.save(given, summaryOf(given));
  const body = encodeCbor({ format: FORMAT, version: 1, record, seats });
  return concatBytes(body, sha256(body));
}

function readFile(file: Uint8Array): v.InferOutput<typeof fileSchema> {
  const body = file.subarray(0, -CHECKSUM_BYTES);
  if (file.length > LIMITS.bytes || !equalBytes(sha256(body), file.subarray(-CHECKSUM_BYTES))) {
    throw new ClientError('bad-file', 'This is not a seat file, or it is damaged. Export the seat again.');
  }
  try {
    return decodeCbor(body, fileSchema, LIMITS);
  } catch (cause) {
    throw new ClientError(
      'bad-file',
      `This seat file can't be read: ${(cause as Error).message}. Update both devices.`,
      { cause },
    );
  }
}

/** An older copy of a seat could sign a second state for a turn. */
async function requireNewest(store: Store, record: TableRecord): Promise<void> {
  for (const { id } of record.meeting ? await store.inRoom(roomIdOf(record.meeting.secret)) : []) {
    const other = await store.record(id);
    if (other.held[0].entry.key !== record.held[0].entry.key) continue;
    if (other.away === 'importing') await (await store.lease(id, 'force')).remove();
    else if (!other.away)
      throw new ClientError('usage', 'This seat is here already. Open it from the list of games.');
    else if ((other.moves ?? 0) + 1 >= (record.moves ?? 0)) {
      throw new ClientError(
        'moved',
        'This device gave the seat up, and the file may be stale. Export it from where it was last played.',
      );
    }
  }
}

export async function importSeats(platform: Platform, file: Uint8Array): Promise<string> {
  const { record: read, seats } = readFile(file);
  const record: TableRecord = { ...read, id: newGameId(), funded: true, moves: (read.moves ?? 0) + 1 };
  const { terms } = read.start;
  const isWhole =
    seats.length === record.held.length && record.held.every((held) => seatIn(record, held) >= 0);
  if (!isWhole || difference(record.proposal, terms))
    throw new ClientError('bad-file', 'This seat file contradicts itself. Export it again.');
  const { game } = await platform.loadKit(terms.game);
  const chainId = venueAt(platform, record.server, undefined, terms.chainId).ledger?.access.id ?? 0;
  const fault = proposalFault(terms, terms.seats.length, {
    game,
    manifest: platform.manifest,
    chainId,
    isLocal: seats.length === terms.seats.length,
  });
  if (fault) throw new ClientError('refused', fault);
  await requireNewest(platform.store, record);
  const unfinished = { ...record, away: 'importing' } as const;
  const lease = await platform.store.create(unfinished, summaryOf(unfinished));
  try {
    for (const [index, held] of record.held.entries()) {
      await (await lease.seat(seatRecordOf(record, terms, held))).commit(seats[index]);
    }
    await lease.save(record, summaryOf(record));
  } finally {
    await lease.release();
  }
  return record.id;
}
