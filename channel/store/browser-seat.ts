import type { Secret } from '../../src/engine/prepare.ts';
import type { Seat } from '../../src/index.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Saved } from '../protocol/saved.ts';
import { DATA, type Database } from './browser-database.ts';
import type { SeatRecord, SeatStore } from './store.ts';
import { pack, unpack } from './stored.ts';

/** Does the writes in one durable transaction, if the lease still holds. */
type FencedWrite = (write: (data: IDBObjectStore) => void) => Promise<void>;

/** An array sorts after every number and string. */
export function keysUnder(...prefix: (string | number)[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

/** A row of the log holds a list of entries. Each entry gets a row, so that the end of even an imported log is cheap to read. */
export function readLog(database: Database, id: string, seat: Seat, firstRow = 0): Promise<LogEntry[]> {
  const range = IDBKeyRange.bound([id, seat, 'log', firstRow], [id, seat, 'log', []]);
  return database.use(async (connection) =>
    (await connection.getAll(DATA, range)).flatMap((row) => unpack<LogEntry[]>(row)),
  );
}

export async function openBrowserSeat(
  database: Database,
  id: string,
  record: SeatRecord,
  write: FencedWrite,
): Promise<SeatStore> {
  const { seat } = record;
  const secretKey = (commitment: bigint): IDBValidKey => [id, seat, 'secret', commitment.toString(16)];
  const [saved, lastRow] = await database.use(async (connection) => {
    const { store } = connection.transaction(DATA);
    const [packed, last] = await Promise.all([
      store.get([id, seat, 'saved']),
      store.openKeyCursor(keysUnder(id, seat, 'log'), 'prev'),
    ]);
    return [packed && unpack<Saved>(packed), last?.key as number[] | undefined] as const;
  });
  let rows = lastRow ? lastRow[3] + 1 : 0;
  return {
    record,
    saved,
    async commit({ saved, entries, secrets }) {
      await write((data) => {
        data.put(pack(saved), [id, seat, 'saved']);
        for (const [index, entry] of entries.entries())
          data.put(pack([entry]), [id, seat, 'log', rows + index]);
        for (const secret of secrets) data.put(pack(secret), secretKey(secret.commitment));
      });
      rows += entries.length;
    },
    secret: (commitment) =>
      database.use(async (connection) => {
        const row = await connection.get(DATA, secretKey(commitment));
        return row && unpack<Secret>(row).bytes;
      }),
    secrets: () =>
      database.use(async (connection) =>
        (await connection.getAll(DATA, keysUnder(id, seat, 'secret'))).map((row) => unpack<Secret>(row)),
      ),
    async log(count = Number.POSITIVE_INFINITY) {
      const entries = await readLog(database, id, seat, Math.max(0, rows - count));
      return entries.slice(Math.max(0, entries.length - count));
    },
  };
}
