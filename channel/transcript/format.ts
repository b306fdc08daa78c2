import * as v from 'valibot';
import type { Evidence } from '../model/chain-port.ts';
import * as field from '../model/fields.ts';
import type { Leave } from '../model/statements.ts';
import type { Terms } from '../model/terms.ts';
import { termsSchema } from '../model/terms-schema.ts';
import { evidenceOf } from '../protocol/facts.ts';
import type { LogEntry } from '../protocol/log.ts';
import { plainForm, withPlainNumbers } from '../wire/any-cbor.ts';
import { CborError, type CborLimits, decodeCbor, encodeCbor } from '../wire/cbor.ts';
import { stepEntries, survivingEntries } from './history.ts';
import { isPublic } from './public-entries.ts';

export interface Transcript {
  readonly terms: Terms;
  readonly entries: readonly LogEntry[];
}

/** What a watchtower needs to refute a stale state. It holds no secret. */
export interface WatchFile {
  readonly terms: Terms;
  readonly evidence: Evidence;
  /** Where the seat reached the chain, and its faucet if it has one. */
  readonly rpc: string;
  readonly faucet?: string;
}

export class FileFormatError extends Error {
  override name = 'FileFormatError';
}

export const FILE_LIMITS: CborLimits = { bytes: 64 * 1024 * 1024, depth: 8, items: 4_000_000 };
/** Version 2 has put-outs, 3 a table's own keys, and 4 a clock. A file with none is version 1, which every release reads. */
const VERSIONS = [1, 2, 3, 4];

const signedInput = v.strictObject({
  input: field.packed,
  proof: field.proof,
  signature: v.optional(field.signature),
});

export const logEntrySchema: v.GenericSchema<unknown, LogEntry> = v.variant('type', [
  v.strictObject({
    type: v.literal('step'),
    epoch: field.counter,
    turn: field.counter,
    state: field.packed,
    inputs: field.bySeat(signedInput),
    signatures: field.bySeat(field.signature),
    timedOut: v.optional(field.seatSet),
    transaction: v.optional(field.hash),
  }),
  v.strictObject({ type: v.literal('leave'), ...field.leave }),
  v.strictObject({ type: v.literal('put-out'), ...field.putOut }),
  v.strictObject({ type: v.literal('note'), ...field.note }),
  v.strictObject({
    type: v.literal('result'),
    result: field.result,
    signatures: field.bySeat(field.accountSignature),
  }),
  v.strictObject({
    type: v.literal('closing'),
    kind: v.picklist(['settled', 'adjudicated', 'abandoned']),
    shares: field.shares,
    payouts: v.array(field.wei),
    transaction: field.hash,
  }),
]);

const anyFileSchema = v.pipe(
  v.unknown(),
  v.transform(withPlainNumbers),
  v.looseObject({ format: v.string(), version: v.number() }),
);
const transcriptSchema = v.object({ terms: termsSchema, entries: v.array(logEntrySchema) });
const watchSchema = v.object({
  terms: termsSchema,
  evidence: v.strictObject({
    epoch: field.counter,
    turn: field.counter,
    state: field.packed,
    signatures: field.bySeat(field.signature),
    leaves: field.bySeat(v.strictObject(field.leave)),
  }),
  rpc: v.pipe(v.string(), v.url()),
  faucet: v.optional(v.pipe(v.string(), v.url())),
});

function writeFile(kind: string, content: object, version = 1): Uint8Array {
  return Uint8Array.from(encodeCbor({ format: `countersign ${kind}`, version, ...content }));
}

function readFile<T>(kind: string, schema: v.GenericSchema<unknown, T>, bytes: Uint8Array): T {
  const fail = (problem: string): never => {
    throw new FileFormatError(`This is not a whole Countersign ${kind}: ${problem}. Export it again.`);
  };
  if (bytes.length === 0) fail('it is empty');
  let file: { format: string; version: number };
  try {
    file = decodeCbor(plainForm(bytes, FILE_LIMITS), anyFileSchema, FILE_LIMITS);
  } catch (error) {
    if (error instanceof CborError) fail(error.message);
    throw error;
  }
  if (file.format !== `countersign ${kind}`) fail('it is another kind of file');
  if (!VERSIONS.includes(file.version))
    throw new FileFormatError(
      `This ${kind} has format version ${file.version}; open it with a later release.`,
    );
  const parsed = v.safeParse(schema, file, { abortEarly: true });
  return parsed.success
    ? parsed.output
    : fail(`its field ${v.getDotPath(parsed.issues[0])?.slice(0, 80)} is damaged`);
}

/** Leaves out chat and other notes, but keeps shared openings. */
export function writeTranscript({ terms, entries }: Transcript): Uint8Array {
  const kept = survivingEntries(entries).filter(isPublic);
  const needs = [true, kept.some(({ type }) => type === 'put-out'), terms.deltas, terms.clock];
  return writeFile('transcript', { terms, entries: kept }, VERSIONS[needs.findLastIndex(Boolean)]);
}

/** Checks the file's form only. Throws a `FileFormatError`. */
export function readTranscript(bytes: Uint8Array): Transcript {
  return readFile('transcript', transcriptSchema, bytes);
}

/** The evidence in a log for its co-signed state at this turn; by default the latest. */
export function evidenceIn(entries: readonly LogEntry[], turn = Infinity): Evidence | undefined {
  const entry = stepEntries(entries).findLast((step) => step.turn <= turn && step.signatures.length > 0);
  const leaves: (Leave | undefined)[] = [];
  for (const leave of entries) {
    if (leave.type === 'leave')
      leaves[leave.seat] = { seat: leave.seat, turn: leave.turn, signature: leave.signature };
  }
  return entry && evidenceOf(entry, [...leaves]);
}

export function writeWatchFile(
  { terms, entries }: Transcript,
  access: Pick<WatchFile, 'rpc' | 'faucet'>,
): Uint8Array {
  const evidence = evidenceIn(entries);
  if (!evidence || terms.chainId === 0)
    throw new Error('Only a game that has started, and has a chain, can be watched.');
  // Refuting needs no key, so a watchtower of any release can guard a table that has its own.
  const { deltas, ...onChain } = terms;
  return writeFile('watch file', { terms: onChain, evidence, rpc: access.rpc, faucet: access.faucet });
}

export function readWatchFile(bytes: Uint8Array): WatchFile {
  return readFile('watch file', watchSchema, bytes);
}
