import type { GameSummary, StoredSummary } from '../../model/summary.ts';
import type { TableRecord } from '../../model/table-record.ts';
import type { Lease, Store } from '../../store/table-store.ts';
import type { Life } from '../life/life.ts';
import { recordOf } from '../life/phases.ts';
import { standingOf } from '../life/standing.ts';
import { summaryOf } from '../life/summary.ts';

/** The list is written this long after a move, so that it never competes with one. */
const DESCRIBE_MS = 400;

const textOf = (summary?: StoredSummary): string =>
  JSON.stringify(summary, (_, value: unknown) => (typeof value === 'bigint' ? `${value}` : value));

interface ListingParts {
  readonly store: Store;
  /** Both are missing while a guest is only looking. */
  readonly lease?: Lease;
  readonly summary?: StoredSummary;
  onLease(lease: Lease): void;
  onListed(): void;
}

/** A table's place in the store: its lease, its record, and its line in the list. */
export class Listing {
  lease?: Lease;
  readonly #parts: ListingParts;
  #written?: StoredSummary;
  #latest?: Life;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(parts: ListingParts) {
    this.#parts = parts;
    this.#written = parts.summary;
    if (parts.lease) this.#hold(parts.lease);
  }

  async save(record: TableRecord, life: Life): Promise<void> {
    const summary = summaryOf(record, standingOf(life));
    // A line that was due describes the record before this one.
    this.#latest = undefined;
    if (this.lease) await this.lease.save(record, summary);
    else this.#hold(await this.#parts.store.create(record, summary));
    this.#wrote(summary);
  }

  describeSoon(life: Life): void {
    this.#latest = life;
    this.#timer ??= setTimeout(() => this.#describe(), DESCRIBE_MS);
  }

  async close(removes: boolean): Promise<void> {
    if (removes) this.#latest = undefined;
    await this.#describe();
    try {
      if (removes) await this.lease?.remove();
    } finally {
      await this.lease?.release().catch(() => {});
      this.#parts.onListed();
    }
  }

  #hold(lease: Lease): void {
    this.lease = lease;
    this.#parts.onLease(lease);
  }

  #wrote(summary: GameSummary): void {
    this.#written = summary;
    this.#parts.onListed();
  }

  async #describe(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { lease } = this;
    const life = this.#latest;
    const record = life && recordOf(life.phase);
    if (!lease || !life || !record) return;
    const summary = summaryOf(record, standingOf(life));
    if (textOf(summary) === textOf(this.#written)) return;
    const writing =
      summary.status === this.#written?.status ? lease.describe(summary) : lease.save(record, summary);
    // The list may lag, and the next signature's write reports a failing store.
    await writing.then(
      () => this.#wrote(summary),
      () => {},
    );
  }
}
