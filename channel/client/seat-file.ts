import { equalBytes } from '@noble/ciphers/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { ClientError } from '../model/client-error.ts';
import { manifestFor } from '../model/edition.ts';
import * as field from '../model/fields.ts';
import { roomIdOf, SECRET_BYTES } from '../model/share-link.ts';
import type { GameSummary } from '../model/summary.ts';
import type { Lobby, TableRecord } from '../model/table-record.ts';
import { type StartedRecord, seatIn } from '../model/table-record.ts';
import { hexOfLength, termsSchema } from '../model/terms-schema.ts';
import { seatClockSchema } from '../model/time-control.ts';
import type { Saved } from '../protocol/saved.ts';
import type { Lease, Store } from '../store/table-store.ts';
import { changeIn, proposalFault } from '../table/life/checks.ts';
import { isChainOf } from '../table/life/keys.ts';
import {
  botLevelSchema,
  keyChainFields,
  lobbySeatsSchema,
  proposalSchema,
  startFields,
} from '../table/life/messages.ts';
import { recordStanding } from '../table/life/standing.ts';
import { summaryOf } from '../table/life/summary.ts';
import type { Platform } from '../table/platform.ts';
import { loadEdition } from '../table/runner/load-game.ts';
import { seatRecordOf } from '../table/runner/seats.ts';
import { logEntrySchema } from '../transcript/format.ts';
import { decodeCbor, encodeCbor } from '../wire/cbor.ts';
import { newGameId } from './new-table.ts';
import { serverSchema } from './server.ts';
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

/** Version 2, of the file and of its record, is for a table with keys of its own, and 3 for one with a clock. */
const version = v.picklist([1, 2, 3]);

const recordSchema = v.object({
  version,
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
  keys: v.optional(v.object(keyChainFields)),
  seatClocks: v.optional(v.array(seatClockSchema)),
  spectators: v.optional(v.boolean()),
  departed: v.optional(v.array(hexOfLength(32))),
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
  version,
  record: recordSchema,
  seats: v.array(writeSchema),
});

export async function exportSeats(lease: Lease): Promise<Uint8Array> {
  const { away, start, ...rest } = lease.record;
  if (!start || away !== 'exported') throw new ClientError('usage', 'This game has not been exported.');
  const record = { ...rest, start };
  const seats = [];
  for (const held of record.held) {
    const store = await lease.seat(seatRecordOf(record, held));
    seats.push({ saved: store.saved, entries: await store.log(), secrets: await store.secrets() });
  }
  const body = encodeCbor({ format: FORMAT, version: record.version, record, seats });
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

/** The ids under which this store has held these seats. It refuses an older copy, which could sign a turn twice. */
async function earlierCopies(store: Store, record: TableRecord): Promise<string[]> {
  const copies: string[] = [];
  for (const { id, created } of await store.inRoom(record.meeting ? roomIdOf(record.meeting.secret) : '')) {
    const other = created === record.created && (await store.record(id));
    if (!other || other.held[0].entry.key !== record.held[0].entry.key) continue;
    if (!other.away)
      throw new ClientError('usage', 'This seat is here already. Open it from the list of games.');
    if (other.away === 'exported' && (other.moves ?? 0) >= (record.moves ?? 0))
      throw new ClientError(
        'moved',
        'This seat has been played since that file was saved. Use its latest file.',
      );
    copies.push(id);
  }
  return copies;
}

const summaryIn = (record: TableRecord): GameSummary =>
  summaryOf(record, recordStanding(record, record.away ? 'moved' : 'starting'));

export async function importSeats(platform: Platform, file: Uint8Array): Promise<string> {
  const { record: read, seats } = readFile(file);
  const record: StartedRecord = { ...read, id: newGameId(), funded: true, moves: (read.moves ?? 0) + 1 };
  const { terms } = read.start;
  const isWhole =
    seats.length === record.held.length && record.held.every((held) => seatIn(record, held) >= 0);
  if (!isWhole || changeIn(terms, record.proposal) || !isChainOf(terms, record.keys))
    throw new ClientError('bad-file', 'This seat file contradicts itself. Export it again.');
  const { game } = (await loadEdition(platform, terms)).kit;
  const chainId = venueAt(platform, record.server, undefined, terms.chainId).ledger?.access.id ?? 0;
  const fault = proposalFault(record.proposal, terms.seats.length, {
    game,
    manifest: manifestFor(platform.manifest, record.proposal),
    chainId,
    isLocal: seats.length === terms.seats.length,
  });
  if (fault) throw new ClientError('refused', fault);
  const copies = await earlierCopies(platform.store, record);
  const unfinished = { ...record, away: 'importing' } as const;
  const lease = await platform.store.create(unfinished, summaryIn(unfinished));
  try {
    for (const [index, held] of record.held.entries()) {
      await (await lease.seat(seatRecordOf(record, held))).commit(seats[index]);
    }
    await lease.save(record, summaryIn(record));
    for (const id of copies) await (await platform.store.lease(id, 'force')).remove();
  } finally {
    await lease.release();
  }
  return record.id;
}
