import { asClientError, ClientError, rethrow } from '../model/client-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import { Observed } from '../model/observed.ts';
import { createIdentity } from '../model/signing/identity.ts';
import type { TableRecord } from '../model/table-record.ts';
import { isPastedText, parsePasted } from '../network/pasted-text.ts';
import { parseLink, roomIdOf } from '../network/share-link.ts';
import { spectate } from '../spectate/spectator.ts';
import type { Lease } from '../store/table-store.ts';
import { accountsOf } from './accounts.ts';
import { guardGames } from './guard.ts';
import { newGameId, newTable } from './new-table.ts';
import { exportSeats, importSeats } from './seat-file.ts';
import { serverOfLink } from './server.ts';
import { seatIn, summaryOf } from './summary-of.ts';
import type { OpenTable } from './table.ts';
import { Tables } from './tables.ts';
import type { Client, GameHistory, Platform, Table, TablePlan } from './types.ts';
import { type Venue, venueAt, venueOf } from './venue.ts';

/** Returns what the accounts of an unfinished game hold, and refuses if a stake may be in the adjudicator. */
async function emptyAccounts(platform: Platform, record: TableRecord): Promise<void> {
  const { start, swept, away, funded } = record;
  if (!start || swept || away || start.terms.chainId === 0) return;
  const { stake, chainId } = start.terms;
  try {
    const { ledger } = await venueOf(platform, record);
    if (stake > 0n && funded)
      throw new ClientError('usage', 'This game still holds your stake. Finish or resign it first.');
    await Promise.all(accountsOf(platform, ledger, record, start.terms).map((account) => account.sweep()));
  } catch (error) {
    const { code } = asClientError(error);
    const isOnlyDevnetGas = stake === 0n && chainId === DEVNET_ID;
    if (code !== 'wiped' && !(isOnlyDevnetGas && code === 'unreachable')) throw error;
  }
}

export function createClient(platform: Platform): Client {
  const { store } = platform;
  const listed = new Observed({});
  const tables = new Tables(
    platform,
    () => client,
    () => listed.update({}),
  );
  let stopGuarding = (): void => {};

  async function host(plan: TablePlan): Promise<Table> {
    const { record, venue } = await newTable(platform, plan);
    return tables.hold(venue, await store.create(record, summaryOf(record)));
  }

  /** This store's seat at the table, unless another tab has it: then this tab is another player. */
  async function enter(
    secret: Uint8Array,
    pasted: boolean,
    findVenue: () => Promise<Venue>,
  ): Promise<OpenTable> {
    const stored = await store.inRoom(roomIdOf(secret));
    for (const { id, status } of stored) {
      try {
        if (status !== 'moved' && !(pasted && (await store.record(id)).lobby))
          return await tables.reopen(id, 'ask');
      } catch (error) {
        if (asClientError(error).code !== 'elsewhere') throw error;
      }
    }
    return tables.visit(await findVenue(), { id: newGameId(), identity: createIdentity(), secret, pasted });
  }

  async function open(text: string): Promise<Table> {
    if (isPastedText(text)) {
      const invitation = parsePasted(text, 'offer');
      const table = await enter(invitation.secret, true, async () => ({}));
      try {
        table.wiring.take(invitation);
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
    return enter(secret, false, async () =>
      venueAt(platform, await serverOfLink(link, platform.server), secret),
    );
  }

  async function history(id: string): Promise<GameHistory> {
    const record = await store.record(id);
    if (!record.start) throw new ClientError('usage', 'This game has not started, so it has no moves.');
    return { terms: record.start.terms, entries: await store.log(id, seatIn(record, record.held[0])) };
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
    // The first look refuses without disturbing the open game, and the second is under the lease.
    await emptyAccounts(platform, await store.record(id));
    await tables.stop(id, new ClientError('missing', 'This game was deleted.'));
    await withLease(id, (lease) => emptyAccounts(platform, lease.record).then(() => lease.remove()));
  }

  const client: Client = {
    host: (plan) => host(plan).catch(rethrow),
    open: (link) => open(link).catch(rethrow),
    reopen: (id, options) => tables.reopen(id, options?.takeOver ? 'force' : 'ask').catch(rethrow),
    spectate: (link) => spectate(platform, link).catch(rethrow),
    list: (query) => store.list(query),
    subscribe: (listener) => listed.subscribe(() => listener()),
    history,
    guard() {
      stopGuarding();
      stopGuarding = guardGames(store, tables);
      return stopGuarding;
    },
    importSeat: (file) =>
      importSeats(platform, file)
        .finally(() => listed.update({}))
        .catch(rethrow),
    exportAgain: (id) =>
      withLease(id, async (lease) => {
        if (lease.record.away !== 'exported')
          throw new ClientError('usage', 'This game has not been exported.');
        return exportSeats(lease, lease.record);
      }),
    delete: (id) => remove(id).catch(rethrow),
    async close() {
      stopGuarding();
      await tables.close();
    },
  };
  return client;
}
