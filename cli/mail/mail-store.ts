/** Stored with the mail. A store of another format is refused, and left as it is. */
export const MAIL_FORMAT = '1';

/**
 * Records and counters, named in hex. A store knows none of the mail's rules: `Mailroom` reads, decides, and
 * asks for a change that applies only if what it read still stands.
 */
export interface MailStore {
  /** With `length`, only so many of each record's first bytes. */
  read(keys: string[], length?: number): Promise<(Buffer | undefined)[]>;
  counts(names: string[]): Promise<number[]>;
  /** Applies all of it durably, or none of it if a record is not as expected. Throws `StoreFull` for lack of space. */
  apply(change: Change): Promise<boolean>;
  /** The keys with the oldest dates before `time`. */
  datedBefore(time: number, most: number): Promise<string[]>;
  /** The space on a disk that others need too. */
  disk?(): Disk;
  close(): Promise<void>;
}

/** In bytes. */
export interface Disk {
  free: number;
  size: number;
}

export interface Change {
  records: RecordChange[];
  /** What to add to each counter. One that reaches zero takes no space. */
  counts: [name: string, amount: number][];
  /** Moves a key in the index of dates. */
  date: { key: string; from?: number; to?: number };
}

export interface RecordChange {
  key: string;
  /** How the record starts now. Without it, there must be no record. */
  expected?: Buffer;
  /** Without it, the record is deleted. */
  value?: Buffer;
}

export class StoreFull extends Error {
  override name = 'StoreFull';
}
