import { asClientError, ClientError } from '../model/client-error.ts';
import { createQueuesByName } from '../model/queue.ts';
import type { Server } from '../model/server-config.ts';
import type { Standing } from '../model/standing.ts';
import type { LeaseMode } from '../store/table-store.ts';
import type { TableEvent } from '../table/life/life.ts';
import { recordOf } from '../table/life/phases.ts';
import { upgradeSummary } from '../table/life/summary.ts';
import type { Platform, Venue } from '../table/platform.ts';
import type { RunnerParts } from '../table/runner/table-runner.ts';
import { needsGuard } from './needs-guard.ts';
import { OpenTable } from './open-table.ts';
import { renewedRecord } from './renewal.ts';
import type { Client } from './types.ts';
import { venueOf } from './venue.ts';

interface Entry {
  readonly table: OpenTable;
  /** Callers that have yet to close it. With none, it is open only to be guarded. */
  users: number;
}

const TICK: TableEvent = { type: 'tick' };
const closed = (): ClientError =>
  new ClientError('usage', 'This table is closed. Open it again from the list of games.');

/** The tables that one client has open. Each game is open once, however many callers use it. */
export class OpenTables {
  readonly #platform: Platform;
  readonly #client: () => Client;
  readonly #onListed: () => void;
  readonly #entries = new Map<string, Entry>();
  /** A game's reopenings wait for each other, so that it is never open twice. */
  readonly #inTurn = createQueuesByName();
  #isGuarding = false;
  #isClosed = false;

  constructor(platform: Platform, client: () => Client, onListed: () => void) {
    this.#platform = platform;
    this.#client = client;
    this.#onListed = onListed;
  }

  guard(isGuarding: boolean): void {
    this.#isGuarding = isGuarding;
    for (const entry of this.#entries.values()) void this.#closeIfUnneeded(entry);
  }

  async open(venue: Venue, source: RunnerParts['source'], users = 1, first = TICK): Promise<OpenTable> {
    const table: OpenTable = new OpenTable({
      platform: this.#platform,
      venue,
      source,
      isAttended: users > 0,
      client: this.#client(),
      onListed: this.#onListed,
      release: () => this.#use(entry, -1),
    });
    const entry: Entry = { table, users };
    this.#entries.set(table.id, entry);
    table.subscribe(() => void this.#closeIfUnneeded(entry));
    try {
      if (this.#isClosed) throw closed();
      await table.runner.start(first);
    } catch (error) {
      await table.runner.stop(closed());
      throw error;
    }
    return table;
  }

  /** `first` is handled before a table that was not open does anything else. */
  reopen(id: string, mode: LeaseMode, first = TICK): Promise<OpenTable> {
    return this.#inTurn(id, () => this.#reopen(id, mode, first));
  }

  /** Reopens a table at its server's new address, even if it is open at the old one. */
  reopenAt(id: string, server: Server): Promise<OpenTable> {
    return this.#inTurn(id, async () => {
      await this.stop(id);
      return this.#reopen(id, 'ask', TICK, server);
    });
  }

  /** The list lags a moment behind a table that is open. */
  standingOf(id: string): Standing | undefined {
    const state = this.#entries.get(id)?.table.state;
    return state?.phase === 'playing' ? state.standing : undefined;
  }

  async stop(id: string, error = closed()): Promise<void> {
    await this.#entries.get(id)?.table.runner.stop(error);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#entries.keys()].map((id) => this.stop(id)));
  }

  async #reopen(id: string, mode: LeaseMode, first: TableEvent, linked?: Server): Promise<OpenTable> {
    const users = mode === 'background' ? 0 : 1;
    const entry = this.#entries.get(id);
    if (entry && !entry.table.runner.closed) {
      await entry.table.runner.request(first);
      await this.#use(entry, users);
      return entry.table;
    }
    await this.stop(id);
    const { store } = this.#platform;
    const lease = await store.lease(id, mode);
    lease.yields = users === 0;
    let source: Extract<RunnerParts['source'], { lease: unknown }>;
    try {
      if (lease.record.away)
        throw new ClientError('moved', 'This game was moved by export. Import its file to play on.');
      source = { lease, summary: await store.summary(id) };
    } catch (error) {
      await lease.release();
      throw error;
    }
    const venue = await venueOf(this.#platform, lease.record, linked).catch(async (cause) => {
      // The table notes in the list why it can't be opened.
      await this.open({}, source, users, { type: 'stop', error: asClientError(cause) });
      throw cause;
    });
    const renewed = await renewedRecord(this.#platform, lease.record, venue);
    if (!renewed) return this.open(venue, source, users, first);
    // A lease holds the record as it was taken.
    await lease.save(renewed, upgradeSummary(source.summary)).finally(() => lease.release());
    return this.#reopen(id, mode, first);
  }

  #use(entry: Entry, change: number): Promise<void> {
    entry.users = Math.max(0, entry.users + change);
    entry.table.runner.post({ type: 'attended', isAttended: entry.users > 0 });
    return this.#closeIfUnneeded(entry);
  }

  /** Closes a table that nobody uses and that needs no guarding, and forgets one that has stopped. */
  async #closeIfUnneeded(entry: Entry): Promise<void> {
    const { id, runner } = entry.table;
    const record = recordOf(runner.life.phase);
    if (!runner.closed && (entry.users > 0 || (this.#isGuarding && record && needsGuard(record)))) return;
    await runner.stop(closed());
    if (this.#entries.get(id) === entry) this.#entries.delete(id);
  }
}
