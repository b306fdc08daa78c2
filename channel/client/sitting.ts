import type { Hex } from 'viem';
import { asClientError, ClientError } from '../model/client-error.ts';
import { Observed } from '../model/observed.ts';
import { createQueue } from '../model/queue.ts';
import type { GameSummary } from '../model/summary.ts';
import type { TableRecord } from '../model/table-record.ts';
import type { Room } from '../network/room.ts';
import type { Session } from '../session/session.ts';
import type { Lease } from '../store/table-store.ts';
import { encodeLobbyMessage, type LobbyMessage } from '../table/lobby/messages.ts';
import { statusOf, summaryOf } from './summary-of.ts';
import type { Platform, TableState } from './types.ts';
import type { Ledger, Venue } from './venue.ts';

const RETRY_MS = 3000;
/** The list is written this long after a move, so that it never competes with one. */
const DESCRIBE_MS = 400;

const progressOf = ({ status, phase, turn, myTurn, owed, deadline, ending }: GameSummary): string =>
  [status, phase, turn, myTurn, owed, deadline === undefined, ending?.kind].join();

/** One stay of this client at one table: what the table's parts share, from opening it until it stops. */
export class Sitting extends Observed<TableState> {
  readonly platform: Platform;
  readonly venue: Venue;
  /** Changes to the record run one at a time. */
  readonly inTurn = createQueue();
  /** Both are missing while a guest is only looking. */
  lease?: Lease;
  record?: TableRecord;
  room?: Room;
  sessions: readonly Session[] = [];
  readonly #onListed: () => void;
  readonly #sleepers = new Set<() => void>();
  readonly #cleanups: (() => unknown)[] = [];
  #stopped?: Promise<void>;
  #describing?: ReturnType<typeof setTimeout>;
  #progress = '';

  constructor(platform: Platform, venue: Venue, state: TableState, onListed: () => void) {
    super(state);
    this.platform = platform;
    this.venue = venue;
    this.#onListed = onListed;
  }

  get isStopped(): boolean {
    return this.state.phase === 'stopped';
  }

  /** Missing for a game with no chain. */
  get ledger(): Ledger | undefined {
    return this.state.proposal?.chainId ? this.venue.ledger : undefined;
  }

  /** The record, for what is allowed only with a seat at a table that has not stopped. */
  get stored(): TableRecord {
    if (this.isStopped) throw this.state.error;
    if (!this.record) throw new ClientError('usage', 'This needs a seat at the table. Accept it first.');
    return this.record;
  }

  override update(change: Partial<TableState>): void {
    if (!this.isStopped) super.update(change);
  }

  hold(lease: Lease): void {
    this.lease = lease;
    this.record = lease.record;
    lease.onLost = () =>
      void this.stop(new ClientError('elsewhere', 'This game was taken over by another tab or program.'));
    this.update({ status: statusOf(lease.record) });
    this.#onListed();
  }

  /** In the lobby a write that fails stops the table. Later the sessions stay, since they can still refute. */
  async save(change: Partial<TableRecord>): Promise<void> {
    const record = { ...this.stored, ...change };
    try {
      await this.lease?.save(record, this.#summary(record));
    } catch (error) {
      if (this.sessions.length === 0) void this.stop(asClientError(error));
      throw error;
    }
    this.record = record;
    this.update({ status: statusOf(record) });
    this.#onListed();
  }

  describeSoon(): void {
    this.#describing ??= setTimeout(() => this.#describe(), DESCRIBE_MS);
  }

  tell(key: Hex, message: LobbyMessage): void {
    this.room?.send(encodeLobbyMessage(message), key);
  }

  tellAll(message: LobbyMessage): void {
    for (const key of this.room?.peers() ?? []) this.tell(key, message);
  }

  /** Work that nobody awaits. Its failure stops the table. */
  run(work: Promise<unknown>): void {
    work.catch((error) => this.stop(asClientError(error)));
  }

  /** Shows a failure and tries again: by itself while something is unreachable, and on `retry` after a payment fails. */
  async persist<T>(attempt: () => Promise<T>): Promise<T> {
    for (let shown: ClientError | undefined; ; ) {
      if (this.isStopped) throw this.state.error;
      try {
        const result = await attempt();
        if (shown && this.state.error === shown) this.update({ error: undefined });
        return result;
      } catch (cause) {
        shown = asClientError(cause);
        if (this.isStopped || (shown.code !== 'unreachable' && shown.code !== 'funds')) throw shown;
        await this.#sleep(shown);
      }
    }
  }

  retry(): void {
    for (const wake of [...this.#sleepers]) wake();
  }

  onStop(cleanup: () => unknown): void {
    if (this.isStopped) cleanup();
    else this.#cleanups.push(cleanup);
  }

  /** `last` runs once the sessions are closed, and before the lease is released. */
  stop(error: ClientError, last?: (lease: Lease) => Promise<unknown>): Promise<void> {
    this.#stopped ??= Promise.resolve().then(() => this.#wrapUp(last));
    this.update({ phase: 'stopped', error, connected: false, paste: undefined, pairing: undefined });
    return this.#stopped;
  }

  /** Stops, and deletes the game. */
  discard(error: ClientError): Promise<void> {
    return this.stop(error, (lease) => lease.remove());
  }

  async #wrapUp(last?: (lease: Lease) => Promise<unknown>): Promise<void> {
    this.retry();
    await Promise.allSettled(this.#cleanups.map(async (cleanup) => cleanup()));
    this.room?.close();
    if (this.#describing) await this.#describe();
    try {
      if (this.lease) await last?.(this.lease);
    } finally {
      await this.lease?.release().catch(() => {});
      this.#onListed();
    }
  }

  #sleep(error: ClientError): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = error.code === 'unreachable' ? setTimeout(wake, RETRY_MS) : undefined;
      this.#sleepers.add(wake);
      this.update({ error });
    });
  }

  #summary(record: TableRecord): GameSummary {
    return summaryOf(
      record,
      this.sessions.map(({ view }) => view),
    );
  }

  async #describe(): Promise<void> {
    clearTimeout(this.#describing);
    this.#describing = undefined;
    const summary = this.record && this.#summary(this.record);
    if (!summary || progressOf(summary) === this.#progress) return;
    this.#progress = progressOf(summary);
    // The list may lag, and the next signature's write reports a failing store.
    await this.lease?.describe(summary).catch(() => {});
    this.#onListed();
  }
}
