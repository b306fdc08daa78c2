import type { Secret } from '../../src/engine/prepare.ts';
import type { BotLevel, Seat } from '../../src/index.ts';
import type { Awaitable } from '../model/signing/ed25519.ts';
import type { Identity } from '../model/signing/identity.ts';
import type { Terms } from '../model/terms.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Saved, Write } from '../protocol/saved.ts';

/** What never changes about a seat that this client holds. */
export interface SeatRecord {
  readonly version: 1;
  /** The channel id in hex, a hyphen, and the seat. */
  readonly id: string;
  readonly terms: Terms;
  readonly seat: Seat;
  readonly identity: Identity;
  /** Set when a bot plays this seat. */
  readonly bot?: BotLevel;
  /** Milliseconds since 1970. */
  readonly created: number;
}

/** A seat's storage, for as long as its lease is held. Every operation's cost is flat in the game's length, except the two that list. */
export interface SeatStore {
  readonly record: SeatRecord;
  /** The last write's, as of taking the lease. */
  readonly saved?: Saved;
  /** Durable when it returns. Throws, having stored nothing, if the lease is lost or storage fails. */
  commit(write: Write): Awaitable<void>;
  secret(commitment: bigint): Awaitable<Uint8Array | undefined>;
  secrets(): Promise<Secret[]>;
  /** All entries in order, or the last `count`. */
  log(count?: number): Promise<LogEntry[]>;
}
