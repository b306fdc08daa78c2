// Lifting the fog: after a game, a seat may publish what its commitments hid.
import { concatBytes } from '@noble/hashes/utils.js';
import { hiddenCommitment, openingIn, type Secret } from '../../src/engine/prepare.ts';
import {
  decode,
  type GameKit,
  type Position,
  SchemaError,
  type Seat,
  type Secrets,
} from '../../src/index.ts';
import { byteLength } from '../../src/schema/shapes.ts';
import { NOTE_LIMITS } from '../model/fields.ts';
import type { LogEntry, Note } from '../protocol/log.ts';
import { stepEntries } from './history.ts';

export const OPENINGS_TOPIC = 'openings';

export type OpeningFinder = (position: Position, seat: Seat) => unknown;

/** It needs no signature, since an opening is checked against its commitment. */
export type OpeningsNote = Pick<Note, 'seat' | 'topic' | 'body'>;

export function isOpeningsNote(entry: LogEntry): entry is LogEntry & { type: 'note' } {
  return entry.type === 'note' && entry.topic === OPENINGS_TOPIC;
}

/** The notes that open each of a seat's commitments in the log. */
export function packOpenings(
  { game, secrets }: GameKit,
  seat: Seat,
  log: readonly LogEntry[],
  held: readonly Secret[],
): OpeningsNote[] {
  if (!secrets) return [];
  const used = new Set(
    stepEntries(log).map(({ state }) => hiddenCommitment(secrets, decode(game.position, state), seat)),
  );
  const openings = held.filter(({ commitment }) => used.has(commitment)).map(({ bytes }) => bytes);
  const perNote = Math.floor(NOTE_LIMITS.body / byteLength(secrets.opening));
  const bodies: Uint8Array[] = [];
  for (let start = 0; start < openings.length; start += perNote)
    bodies.push(concatBytes(...openings.slice(start, start + perNote)));
  // A seat that hid nothing still says so.
  return (bodies.length > 0 ? bodies : [new Uint8Array()]).map((body) => ({
    seat,
    topic: OPENINGS_TOPIC,
    body,
  }));
}

function* unpackOpenings(secrets: Secrets, body: Uint8Array): Iterable<unknown> {
  const size = byteLength(secrets.opening);
  try {
    for (let at = 0; at < body.length; at += size)
      yield decode(secrets.opening, body.subarray(at, at + size));
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
  }
}

/** Finds the openings that were shared in a log, and one's `own`. Each is looked up by its own hash, so a false one is never found. */
export function openingsIn(
  { secrets }: GameKit,
  log: readonly LogEntry[],
  own: readonly OpeningsNote[] = [],
): OpeningFinder {
  if (!secrets) return () => undefined;
  const byCommitment = new Map<bigint, unknown>();
  const limit = log.filter(({ type }) => type === 'step').length;
  const counts: number[] = [];
  for (const entry of [...own, ...log.filter(isOpeningsNote)]) {
    for (const opening of unpackOpenings(secrets, entry.body)) {
      // A seat has at most one commitment a step, and hashing more could hang the page.
      counts[entry.seat] = (counts[entry.seat] ?? 0) + 1;
      if (counts[entry.seat] > limit) break;
      byCommitment.set(secrets.commit(opening), opening);
    }
  }
  return (position, seat) => openingIn(secrets, position, seat, (commitment) => byCommitment.get(commitment));
}
