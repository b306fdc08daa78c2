import { type IDBPDatabase, unwrap } from 'idb';
import type { GameQuery, StoredSummary } from '../model/summary.ts';
import type { TableRecord } from '../model/table-record.ts';
import { DATA, type Database, LIST, openDatabase } from './browser-database.ts';
import { keysUnder, openBrowserSeat, readLog } from './browser-seat.ts';
import { heldElsewhere, missingGame, pack, storing, unpack } from './stored.ts';
import { type Lease, PAGE_SIZE, type Store } from './table-store.ts';
import { Tabs } from './tabs.ts';

/** `holder` is the lease's token until it is released. Tabs that want a game at once meet here, in one transaction each. */
const ROWS = ['record', 'lease', 'holder'];
const STRICT = { durability: 'strict' } as const;
const RELAXED = { durability: 'relaxed' } as const;

function leaseOf(database: Database, tabs: Tabs, record: TableRecord, token: number): Lease {
  const { id } = record;
  let isReleased = false;

  /** The token is read alongside the writes, not before them, so the fence costs no round trip. */
  const fenced = (stores: string[], write: (...opened: IDBObjectStore[]) => void): Promise<void> =>
    database.use(async (connection) => {
      if (isReleased) throw heldElsewhere();
      const transaction = connection.transaction(stores, 'readwrite', STRICT);
      const raw = unwrap(transaction);
      const opened = stores.map((name) => raw.objectStore(name));
      const current = opened[0].get([id, 'lease']);
      let failure: unknown;
      const abort = (error: unknown): void => {
        failure = error;
        current.onsuccess = null;
        raw.abort();
      };
      current.onsuccess = () => (current.result === token ? raw.commit() : abort(heldElsewhere()));
      try {
        write(...opened);
      } catch (error) {
        abort(error);
      }
      await transaction.done.catch((error) => Promise.reject(failure ?? raw.error ?? error));
    });

  const lease: Lease = {
    record,
    yields: false,
    save: (changed, summary) =>
      fenced([DATA, LIST], (data, list) => {
        data.put(pack(changed), [id, 'record']);
        list.put(summary);
      }),
    describe: (summary) =>
      database.use(async (connection) => {
        const { store, done } = connection.transaction(LIST, 'readwrite', RELAXED);
        // Only `save` changes the status, so a holder that has lost the game can't hide or revive it.
        const update = async (): Promise<unknown> =>
          (await store.get(id))?.status === summary.status && store.put(summary);
        await Promise.all([update(), done]);
      }),
    seat: (seat) => openBrowserSeat(database, id, seat, (write) => fenced([DATA], write)),
    async remove() {
      await fenced([DATA, LIST], (data, list) => {
        data.delete(keysUnder(id));
        list.delete(id);
      });
      await lease.release();
    },
    async release() {
      if (isReleased) return;
      isReleased = true;
      tabs.release(id, token);
      await database.use(async (connection) => {
        const { store, done } = connection.transaction(DATA, 'readwrite', RELAXED);
        const vacate = async (): Promise<unknown> =>
          (await store.get([id, 'holder'])) === token && store.delete([id, 'holder']);
        await Promise.all([vacate(), done]);
      });
      tabs.forget(id, token);
    },
  };
  tabs.hold(id, token, lease);
  return lease;
}

async function readPage(database: IDBPDatabase, query: GameQuery): Promise<StoredSummary[]> {
  const { status, before = '~', limit = PAGE_SIZE } = query;
  const { store } = database.transaction(LIST);
  let cursor = await (status
    ? store.index('status').openCursor(IDBKeyRange.bound([status], [status, before], false, true), 'prev')
    : store.openCursor(IDBKeyRange.upperBound(before, true), 'prev'));
  const page: StoredSummary[] = [];
  while (cursor && page.length < limit) {
    page.push(cursor.value);
    cursor = await cursor.continue();
  }
  return page;
}

/** Games in IndexedDB, shared by the tabs of one origin. */
export function openBrowserStore(name = 'countersign'): Promise<Store> {
  return storing(async () => {
    const database = await openDatabase(name);
    const tabs = new Tabs(name);

    /** Takes the game unless its holder is another than `ousted`, and in that case returns the holder's token. */
    const raiseToken = (id: string, ousted?: number | 'anyone'): Promise<Lease | number> =>
      database.use(async (connection) => {
        // If a power cut undoes this write, it has ended the earlier holder too.
        const { store, done } = connection.transaction(DATA, 'readwrite', RELAXED);
        const raise = async (): Promise<[TableRecord, number] | number> => {
          const [packed, last, holder] = await Promise.all(ROWS.map((row) => store.get([id, row])));
          if (!packed) throw missingGame();
          if (holder && ousted !== 'anyone' && holder !== ousted && !tabs.hasLeft(id, holder)) return holder;
          await Promise.all([store.put(last + 1, [id, 'lease']), store.put(last + 1, [id, 'holder'])]);
          return [unpack<TableRecord>(packed), last + 1];
        };
        const [raised] = await Promise.all([raise(), done]);
        return typeof raised === 'number' ? raised : leaseOf(database, tabs, ...raised);
      });

    return {
      create: (record, summary) =>
        database.use(async (connection) => {
          const transaction = connection.transaction([DATA, LIST], 'readwrite', STRICT);
          const data = unwrap(transaction).objectStore(DATA);
          data.add(1, [record.id, 'lease']);
          data.put(1, [record.id, 'holder']);
          data.put(pack(record), [record.id, 'record']);
          unwrap(transaction).objectStore(LIST).put(summary);
          await transaction.done;
          return leaseOf(database, tabs, record, 1);
        }),
      lease: (id, mode) =>
        storing(async () => {
          let taken = await raiseToken(id, mode === 'force' ? 'anyone' : undefined);
          while (typeof taken === 'number') {
            if (!(await tabs.givesWay(id, taken, mode))) throw heldElsewhere();
            taken = await raiseToken(id, taken);
          }
          return taken;
        }),
      list: (query = {}) => database.use((connection) => readPage(connection, query)),
      inRoom: (room) =>
        database.use(async (connection) => (await connection.getAllFromIndex(LIST, 'room', room)).reverse()),
      summary: (id) =>
        database.use(async (connection) => (await connection.get(LIST, id)) ?? Promise.reject(missingGame())),
      record: (id) =>
        database.use(async (connection) => {
          const packed = await connection.get(DATA, [id, 'record']);
          if (!packed) throw missingGame();
          return unpack<TableRecord>(packed);
        }),
      log: (id, seat) => readLog(database, id, seat),
      close() {
        tabs.close();
        database.close();
      },
    };
  });
}
