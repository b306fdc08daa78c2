import type { Secret } from '../../src/engine/prepare.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Saved, Write } from '../protocol/saved.ts';
import type { SeatRecord, SeatStore } from './store.ts';

/** A seat's storage that lasts as long as the object does. */
export class MemorySeatStore implements SeatStore {
  readonly record: SeatRecord;
  saved?: Saved;
  private readonly entries: LogEntry[] = [];
  private readonly kept = new Map<bigint, Uint8Array>();

  constructor(record: SeatRecord) {
    this.record = record;
  }

  commit({ saved, entries, secrets }: Write): void {
    this.saved = saved;
    this.entries.push(...entries);
    for (const { commitment, bytes } of secrets) this.kept.set(commitment, bytes);
  }

  secret(commitment: bigint): Uint8Array | undefined {
    return this.kept.get(commitment);
  }

  async secrets(): Promise<Secret[]> {
    return [...this.kept].map(([commitment, bytes]) => ({ commitment, bytes }));
  }

  async log(count: number = this.entries.length): Promise<LogEntry[]> {
    return this.entries.slice(Math.max(0, this.entries.length - count));
  }
}
