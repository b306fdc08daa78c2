import type { IDBPDatabase } from 'idb';
import type { Secret } from '../../src/engine/prepare.ts';
import type { Seat } from '../../src/index.ts';
import type { LogEntry } from '../protocol/log.ts';
import type { Saved } from '../protocol/saved.ts';
import type { SeatRecord, SeatStore } from './store.ts';
import { pack, storing, unpack } from './stored.ts';

/** The object store with everything but the list. Each key is an array that starts with the game's id. */
export const DATA = 'data';

/** Does the writes in one durable transaction, if the lease still holds. */
type FencedWrite = (write: (data: IDBObjectStore) => void) => Promise<void>;

/** An array sorts after every number and string. */
export function keysUnder(...prefix: (string | number)[]): IDBKeyRange {
  return IDBKeyRange.bound(prefix, [...prefix, []]);
}

/** A row of the log holds a list of entries. Each entry gets a row, so that the end of even an imported log is cheap to read. */
export async function readLog(
  database: IDBPDatabase,
  id: string,
  seat: Seat,
  firstRow = 0,
): Promise<LogEntry[]> {
  const rows = await database.getAll(
    DATA,
    IDBKeyRange.bound([id, seat, 'log', firstRow], [id, seat, 'log', []]),
  );
  return rows.flatMap((row) => unpack<LogEntry[]>(row));
}

export async function openBrowserSeat(
  database: IDBPDatabase,
  id: string,
  record: SeatRecord,
  write: FencedWrite,
): Promise<SeatStore> {
  const { seat } = record;
  const secretKey = (commitment: bigint): IDBValidKey => [id, seat, 'secret', commitment.toString(16)];
  const { store } = database.transaction(DATA);
  const [packed, lastRow] = await Promise.all([
    store.get([id, seat, 'saved']),
    store.openKeyCursor(keysUnder(id, seat, 'log'), 'prev'),
  ]);
  let rows = lastRow ? (lastRow.key as number[])[3] + 1 : 0;
  return {
    record,
    saved: packed && unpack<Saved>(packed),
    commit: ({ saved, entries, secrets }) =>
      write((data) => {
        data.put(pack(saved), [id, seat, 'saved']);
        for (const entry of entries) data.put(pack([entry]), [id, seat, 'log', rows++]);
        for (const secret of secrets) data.put(pack(secret), secretKey(secret.commitment));
      }),
    secret: (commitment) =>
      storing(async () => {
        const row = await database.get(DATA, secretKey(commitment));
        return row && unpack<Secret>(row).bytes;
      }),
    secrets: () =>
      storing(async () =>
        (await database.getAll(DATA, keysUnder(id, seat, 'secret'))).map((row) => unpack<Secret>(row)),
      ),
    log: (count = Number.POSITIVE_INFINITY) =>
      storing(async () => {
        const entries = await readLog(database, id, seat, Math.max(0, rows - count));
        return entries.slice(Math.max(0, entries.length - count));
      }),
    async release() {},
  };
}
