import { NOBODY } from '../../src/index.ts';
import { asClientError, ClientError } from '../model/client-error.ts';
import type { TableRecord } from '../model/table-record.ts';
import { formatLink } from '../network/share-link.ts';
import type { Lease, LeaseMode } from '../store/table-store.ts';
import type { Visit } from './guest.ts';
import { Sitting } from './sitting.ts';
import { seatsOfPeople, summaryOf } from './summary-of.ts';
import { OpenTable } from './table.ts';
import type { Client, Platform, TableState } from './types.ts';
import { type Venue, venueOf } from './venue.ts';
import { Wiring } from './wiring.ts';

interface Entry {
  readonly table: OpenTable;
  /** Callers that have yet to close it. With none, it is open only to be guarded. */
  users: number;
}

function visitOf({ id, held, meeting }: TableRecord): Visit | undefined {
  return meeting && { id, identity: held[0].identity, secret: meeting.secret, pasted: meeting.pasted };
}

function firstState({ server }: Venue, visit: Visit | undefined, record?: TableRecord): TableState {
  const isLinked = visit && !visit.pasted;
  return {
    phase: record ? 'waiting' : 'searching',
    role: record?.lobby ? 'host' : 'guest',
    status: 'waiting',
    link: isLinked ? formatLink({ kind: 'play', secret: visit.secret, server: server?.url }) : undefined,
    proposal: record?.proposal,
    seats: record?.guest?.seats ?? [],
    mine: record ? seatsOfPeople(record) : [],
    connected: !visit,
    rematch: { wanted: NOBODY },
  };
}

/** The tables that one client has open. Each game is open once, however many callers use it. */
export class Tables {
  readonly #platform: Platform;
  readonly #client: () => Client;
  readonly #onListed: () => void;
  readonly #entries = new Map<string, Entry>();
  /** By id, a reopening that the next one waits for. */
  readonly #reopening = new Map<string, Promise<unknown>>();
  #isGuarding = false;
  #isClosed = false;

  constructor(platform: Platform, client: () => Client, onListed: () => void) {
    this.#platform = platform;
    this.#client = client;
    this.#onListed = onListed;
  }

  async guard(isGuarding: boolean): Promise<void> {
    this.#isGuarding = isGuarding;
    await Promise.all([...this.#entries.values()].map((entry) => this.#review(entry)));
  }

  visit(venue: Venue, visit: Visit): Promise<OpenTable> {
    return this.#open(visit.id, venue, visit, 1);
  }

  hold(venue: Venue, lease: Lease, users = 1): Promise<OpenTable> {
    return this.#open(lease.record.id, venue, visitOf(lease.record), users, lease);
  }

  reopen(id: string, claim: LeaseMode): Promise<OpenTable> {
    const reopened = Promise.resolve(this.#reopening.get(id)).then(() => this.#reopen(id, claim));
    const settled: Promise<unknown> = reopened
      .catch(() => {})
      .then(() => this.#reopening.get(id) === settled && this.#reopening.delete(id));
    this.#reopening.set(id, settled);
    return reopened;
  }

  async stop(id: string, error: ClientError): Promise<void> {
    await this.#entries
      .get(id)
      ?.table.sitting.stop(error)
      .catch(() => {});
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#entries.keys()].map((id) => this.stop(id, closed())));
  }

  async #reopen(id: string, claim: LeaseMode): Promise<OpenTable> {
    const users = claim === 'background' ? 0 : 1;
    const entry = this.#entries.get(id);
    if (entry && !entry.table.sitting.isStopped) {
      entry.users += users;
      await this.#review(entry);
      return entry.table;
    }
    await this.stop(id, closed());
    const lease = await this.#platform.store.lease(id, claim);
    lease.yields = users === 0;
    try {
      if (lease.record.away)
        throw new ClientError('moved', 'This game was moved by export. Import its file to play on.');
      return await this.hold(await venueOf(this.#platform, lease.record), lease, users);
    } catch (error) {
      const { record } = lease;
      if (asClientError(error).code === 'wiped')
        await lease.save(record, { ...summaryOf(record), status: 'finished' });
      await lease.release();
      throw error;
    }
  }

  async #open(
    id: string,
    venue: Venue,
    visit: Visit | undefined,
    users: number,
    lease?: Lease,
  ): Promise<OpenTable> {
    const sitting = new Sitting(
      this.#platform,
      venue,
      firstState(venue, visit, lease?.record),
      this.#onListed,
    );
    if (lease) sitting.hold(lease);
    const release = (): Promise<void> => {
      entry.users = Math.max(0, entry.users - 1);
      return this.#review(entry);
    };
    const table = new OpenTable(id, new Wiring(sitting, this.#client(), visit), release);
    const entry = { table, users };
    this.#entries.set(id, entry);
    sitting.subscribe(() => void this.#review(entry));
    try {
      if (this.#isClosed) throw closed();
      await table.wiring.connect();
    } catch (error) {
      await sitting.stop(asClientError(error));
      throw error;
    }
    return table;
  }

  /** Closes a table that nobody uses and that needs no guarding, and forgets one that has stopped. */
  async #review(entry: Entry): Promise<void> {
    const { id, sitting } = entry.table;
    const needsGuard = this.#isGuarding && sitting.state.status === 'running' && sitting.ledger;
    if (sitting.lease) sitting.lease.yields = entry.users === 0;
    if (!sitting.isStopped && (entry.users > 0 || needsGuard)) return;
    await sitting.stop(closed()).catch(() => {});
    if (this.#entries.get(id) === entry) this.#entries.delete(id);
  }
}

function closed(): ClientError {
  return new ClientError('usage', 'This table is closed. Open it again from the list of games.');
}
