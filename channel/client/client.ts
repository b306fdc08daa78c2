import type { GameKit } from '../../src/index.ts';
import { asClientError, ClientError, rethrow } from '../model/client-error.ts';
import type { TypesOf } from '../model/game-types.ts';
import { Observed } from '../model/observed.ts';
import { type Link, parseLink, roomIdOf } from '../model/share-link.ts';
import { createIdentity } from '../model/signing/identity.ts';
import { seatIn, type TableRecord } from '../model/table-record.ts';
import { isPastedText, parsePasted } from '../network/pasted-text.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Lease } from '../store/table-store.ts';
import { recordStanding } from '../table/life/standing.ts';
import { summaryOf, upgradeSummary } from '../table/life/summary.ts';
import type { Platform, Venue } from '../table/platform.ts';
import { emptyAccounts } from '../table/runner/accounts.ts';
import { spectate } from './gallery.ts';
import { guardGames } from './guard.ts';
import { newGameId, newTable } from './new-table.ts';
import type { OpenTable } from './open-table.ts';
import { OpenTables } from './open-tables.ts';
import { planOf } from './rematch.ts';
import { exportSeats, importSeats } from './seat-file.ts';
import { findServer, serverOfLink } from './server.ts';
import type { Client, GameHistory, Table, TablePlan } from './types.ts';
import { serverOf, venueAt, venueOf } from './venue.ts';

export function createClient<Kit extends GameKit = GameKit>(platform: Platform<Kit>): Client<TypesOf<Kit>> {
  const { store } = platform;
  const listed = new Observed({});
  const tables = new OpenTables(
    platform,
    () => client,
    () => listed.update({}),
  );
  let stopGuarding = (): void => {};

  async function host(plan: TablePlan): Promise<Table> {
    const { record, venue } = await newTable(platform, plan);
    const summary = summaryOf(record, recordStanding(record, 'seating'));
    const lease = await store.create(record, summary);
    listed.update({});
    return tables.open(venue, { lease, summary });
  }

  /** A link with another address than the stored one may say where the game's server has moved. */
  async function reopenBy(record: TableRecord, link?: Link): Promise<OpenTable> {
    const { id, server: known } = record;
    if (known && link?.server && link.server !== known.url) {
      const server = await serverOf(platform, record, known, await findServer(link.server, link.secret));
      if (server.url !== known.url) return tables.reopenAt(id, server);
    }
    return tables.reopen(id, 'ask');
  }

  /** This store's seat at the table, unless another tab has it: then this tab is another player. */
  async function enter(secret: Uint8Array, link?: Link): Promise<OpenTable> {
    const pasted = !link;
    const stored = await store.inRoom(roomIdOf(secret));
    for (const { id, status } of stored) {
      try {
        const record = await store.record(id);
        if (status !== 'moved' && !record.calledOff && !(pasted && record.lobby))
          return await reopenBy(record, link);
      } catch (error) {
        if (asClientError(error).code !== 'elsewhere') throw error;
      }
    }
    const venue: Venue = link ? venueAt(platform, await serverOfLink(link, platform.server), secret) : {};
    const visit = { id: newGameId(), identity: createIdentity(), secret, pasted, server: venue.server };
    return tables.open(venue, { visit });
  }

  async function open(text: string): Promise<Table> {
    if (isPastedText(text)) {
      const invitation = parsePasted(text, 'offer');
      const table = await enter(invitation.secret);
      try {
        table.runner.rendezvous.take(invitation);
      } catch (error) {
        await table.close();
        throw error;
      }
      return table;
    }
    const link = parseLink(text);
    const { kind, secret } = link;
    if (kind === 'watch')
      throw new ClientError('usage', 'This link is for watching. Ask for the link to play.');
    return enter(secret, link);
  }

  async function history(id: string): Promise<GameHistory> {
    const record = await store.record(id);
    if (!record.start) throw new ClientError('usage', 'This game has not started, so it has no moves.');
    const logs = await Promise.all(record.held.map((held) => store.log(id, seatIn(record, held))));
    // A seat's log ends where it went out.
    const turnsIn = (log: LogEntry[]): number => log.findLast((entry) => entry.type === 'step')?.turn ?? -1;
    const entries = logs.reduce((longest, log) => (turnsIn(log) > turnsIn(longest) ? log : longest));
    const standing = tables.standingOf(id) ?? upgradeSummary(await store.summary(id)).standing;
    return { terms: record.start.terms, entries, standing };
  }

  async function withLease<T>(id: string, act: (lease: Lease) => Promise<T>): Promise<T> {
    const lease = await store.lease(id, 'ask');
    try {
      return await act(lease);
    } finally {
      await lease.release();
      listed.update({});
    }
  }

  async function remove(id: string): Promise<void> {
    const { status } = await store.summary(id);
    if (status === 'waiting' || status === 'running') {
      try {
        const table = await tables.reopen(id, 'ask', { type: 'delete' });
        return await table.left().finally(table.close);
      } catch (error) {
        if (asClientError(error).code !== 'wiped') throw error;
      }
    }
    const record = await store.record(id);
    const { start, swept, away, unanswered } = record;
    // A payment that came after the sweep must not go with its key.
    if (start && swept && !away && unanswered?.length)
      await emptyAccounts(platform, await venueOf(platform, record), { ...record, start });
    await tables.stop(id, new ClientError('missing', 'This game was deleted.'));
    await withLease(id, (lease) => lease.remove());
  }

  const client: Client = {
    host: (plan) => host(plan).catch(rethrow),
    open: (link) => open(link).catch(rethrow),
    reopen: (id, options) => tables.reopen(id, options?.takeOver ? 'force' : 'ask').catch(rethrow),
    spectate: (link) => spectate(platform, link).catch(rethrow),
    list: async (query) => (await store.list(query)).map(upgradeSummary),
    subscribe: (listener) => listed.subscribe(() => listener()),
    history,
    planOf: async (id) => planOf(await store.record(id)),
    guard() {
      stopGuarding();
      stopGuarding = guardGames(platform, tables);
      return stopGuarding;
    },
    importSeat: (file) =>
      importSeats(platform, file)
        .finally(() => listed.update({}))
        .catch(rethrow),
    exportAgain: (id) => withLease(id, exportSeats),
    delete: (id) => remove(id).catch(rethrow),
    async close() {
      stopGuarding();
      await tables.close();
    },
  };
  // Every session of this client is opened with a kit of the platform's.
  return client as Client<TypesOf<Kit>>;
}
