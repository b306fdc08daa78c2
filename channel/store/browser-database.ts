import { type IDBPDatabase, openDB } from 'idb';
import { newerFormat, storing } from './stored.ts';

const DATABASE_VERSION = 1;
/** The object store with everything but the list. Each key is an array that starts with the game's id. */
export const DATA = 'data';
/** The summaries have an object store of their own, so that updating the list never delays a move. */
export const LIST = 'list';
/** What an operation fails with once the browser has dropped the connection. Safari's is the second. */
const DROPPED = ['InvalidStateError', 'UnknownError'];

export interface Database {
  /** Runs an operation, and explains its failure. It runs once more, on a new connection, if the old one was dropped. */
  use<T>(operation: (connection: IDBPDatabase) => Promise<T>): Promise<T>;
  close(): void;
}

async function connect(name: string): Promise<IDBPDatabase> {
  try {
    return await openDB(name, DATABASE_VERSION, {
      upgrade(database) {
        database.createObjectStore(DATA);
        const list = database.createObjectStore(LIST, { keyPath: 'id' });
        list.createIndex('status', ['status', 'id']);
        list.createIndex('room', 'room');
      },
    });
  } catch (error) {
    throw (error as Error).name === 'VersionError' ? newerFormat() : error;
  }
}

export async function openDatabase(name: string): Promise<Database> {
  let connection = await connect(name);
  let reconnecting: Promise<void> | undefined;
  let isClosed = false;

  async function reconnect(): Promise<void> {
    try {
      connection.close();
      connection = await connect(name);
      if (isClosed) connection.close();
    } finally {
      reconnecting = undefined;
    }
  }

  return {
    use: (operation) =>
      storing(async () => {
        const used = connection;
        try {
          return await operation(used);
        } catch (error) {
          if (isClosed || !DROPPED.includes((error as Error).name)) throw error;
          if (used === connection) reconnecting ??= reconnect();
          await reconnecting;
          return operation(connection);
        }
      }),
    close() {
      isClosed = true;
      connection.close();
    },
  };
}
