import type { Seat } from '../../src/index.ts';
import type { GameQuery, GameSummary, StoredSummary } from '../model/summary.ts';
import type { TableRecord } from '../model/table-record.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { SeatRecord, SeatStore } from './store.ts';

/**
 * How hard to try for a game that someone holds.
 * - `ask`: gets it from a holder that yields, or that does not answer.
 * - `background`: gets it only from one that does not answer for a long time.
 * - `force`: always gets it.
 */
export type LeaseMode = 'ask' | 'background' | 'force';

/**
 * The right to write one game. It is a fencing token: once another lease on the game exists, no write through
 * this one succeeds, whether or not its holder has noticed.
 */
export interface Lease {
  /** As of taking the lease. */
  readonly record: TableRecord;
  /** Whether to give the game to whoever asks. */
  yields: boolean;
  /** Called when another holder makes itself known. A write may fail first. */
  onLost?: () => void;
  /** Durable when it resolves. */
  save(record: TableRecord, summary: GameSummary): Promise<void>;
  /** Updates the list only, with no promise of durability. */
  describe(summary: GameSummary): Promise<void>;
  seat(record: SeatRecord): Promise<SeatStore>;
  /** Deletes the game, and ends the lease. */
  remove(): Promise<void>;
  release(): Promise<void>;
}

/** All of a client's games. Methods reject with a `ClientError`: `storage`, `missing` or `elsewhere`. */
export interface Store {
  create(record: TableRecord, summary: GameSummary): Promise<Lease>;
  lease(id: string, mode: LeaseMode): Promise<Lease>;
  /** Newest first. */
  list(query?: GameQuery): Promise<StoredSummary[]>;
  inRoom(room: string): Promise<StoredSummary[]>;
  /** These only read, and need no lease. */
  summary(id: string): Promise<StoredSummary>;
  record(id: string): Promise<TableRecord>;
  log(id: string, seat: Seat): Promise<LogEntry[]>;
  close(): void;
}

export const PAGE_SIZE = 20;
