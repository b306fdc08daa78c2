import { existsSync, mkdirSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { open, type RootDatabase } from 'lmdb';
import { withLock } from '../files/lock.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import {
  type Change,
  type Disk,
  MAIL_FORMAT,
  type MailStore,
  type RecordChange,
  StoreFull,
} from './mail-store.ts';
import { type Reopening, reopening } from './reopening.ts';

/** A key's first byte says what it is. */
const TAGS = { format: '00', count: '01', date: '02', record: '03' };
const DATE_DIGITS = 12;
/** Address space only. lmdb keeps each map that it outgrows, and their pages would count as memory twice. */
const MAP_BYTES = 16 * 1024 ** 3;
/** How much of the file may be in the process's memory. */
const MAPPED_BYTES = 96 * 1024 * 1024;
/** A disk with less free than this counts as full. */
const FULL_BYTES = 256 * 1024;

type Database = RootDatabase<Buffer, Buffer>;

interface OpenFile {
  database: Database;
  close(): Promise<void>;
}

const keyFor = (tag: keyof typeof TAGS, name = ''): Buffer => Buffer.from(TAGS[tag] + name, 'hex');
const dateKey = (time: number, key = ''): Buffer =>
  keyFor('date', time.toString(16).padStart(DATE_DIGITS, '0') + key);

/** Mail in `data`, which several processes may share. Without a folder, the mail ends with the store. */
export async function openLmdbStore(data?: string, mappedBytes: number = MAPPED_BYTES): Promise<MailStore> {
  if (data === undefined) return openTemporary();
  try {
    mkdirSync(data, { recursive: true });
    return storeOn(await reopening(() => openShared(join(data, 'mail')), mappedBytes), data);
  } catch (cause) {
    const message = `Mail can't be kept in ${data} (${describeError(cause)}). Name another folder with --data.`;
    throw new InputError(message, { cause });
  }
}

async function openTemporary(): Promise<MailStore> {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-mail-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const store = storeOn(
    await reopening(() => openFile(join(folder, 'mail'), false), Number.POSITIVE_INFINITY),
    tmpdir(),
  );
  // Open files outlive their names, so even a killed process leaves nothing behind. Windows would refuse.
  if (process.platform !== 'win32') remove();
  return { ...store, close: () => store.close().finally(remove) };
}

async function openShared(path: string): Promise<OpenFile> {
  const file = await inTurn(path, () => openFile(path, true));
  return { ...file, close: () => inTurn(path, file.close) };
}

/**
 * The last process to close a file destroys lmdb's mutexes, and one that opens it at that moment is left with
 * those. So processes take turns, unless the disk is too full for the lock.
 */
async function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  let result: Promise<Result> | undefined;
  await withLock(`${path}-turns`, () => {
    result = work();
    return result;
  }).catch(() => {});
  return result ?? work();
}

async function openFile(path: string, isDurable: boolean): Promise<OpenFile> {
  // lmdb makes its lock file through a map, where a lack of space kills the process.
  if (!existsSync(`${path}-lock`) && diskOf(dirname(path)).free < FULL_BYTES)
    throw new Error('the disk is full');
  const database: Database = open({
    path,
    noSubdir: true,
    keyEncoding: 'binary',
    encoding: 'binary',
    mapSize: process.platform === 'win32' ? undefined : MAP_BYTES,
    noSync: !isDurable,
    // With it, a commit resolves before it is on disk.
    overlappingSync: false,
    // With it, a failed commit rejects a promise that nobody can catch.
    eventTurnBatching: false,
  });
  try {
    const format = database.get(keyFor('format'))?.toString();
    if (format === undefined) database.putSync(keyFor('format'), Buffer.from(MAIL_FORMAT));
    else if (format !== MAIL_FORMAT) throw new Error('the mail there is from another version of Countersign');
    return { database, close: () => database.close() };
  } catch (error) {
    await database.close();
    throw error;
  }
}

function diskOf(folder: string): Disk {
  const { bavail, blocks, bsize } = statfsSync(folder);
  return { free: bavail * bsize, size: blocks * bsize };
}

function storeOn({ use, close }: Reopening<OpenFile>, folder: string): MailStore {
  /** lmdb would go on reading from a snapshot that lacks what another process has just written. */
  function afresh<Result>(work: (database: Database) => Result): Promise<Result> {
    return use(({ database }) => {
      database.resetReadTxn();
      return work(database);
    });
  }

  /** A failed commit's own cause may never come, and calls a write that the disk cut short an I/O error. */
  function explainFailure(cause: Error & { commitError?: Promise<never> }): never {
    cause.commitError?.catch(() => {});
    throw diskOf(folder).free < FULL_BYTES ? new StoreFull('the disk is full', { cause }) : cause;
  }

  return {
    read: (keys, length) => afresh((database) => keys.map((key) => read(database, key, length))),
    counts: (names) => afresh((database) => names.map((name) => count(database, name))),
    apply: (change) =>
      use(({ database }) => database.transaction(() => apply(database, change))).catch(explainFailure),
    datedBefore: (time, limit) =>
      afresh((database) => {
        const keys = database.getKeys({ start: keyFor('date'), end: dateKey(time), limit });
        return Array.from(keys, (key) => key.toString('hex', 1).slice(DATE_DIGITS));
      }),
    disk: () => diskOf(folder),
    close,
  };
}

/** The buffer that lmdb lends is good only until its next read, so this copies. */
function read(database: Database, key: string, length = Number.POSITIVE_INFINITY): Buffer | undefined {
  const lent = database.getBinaryFast(keyFor('record', key));
  return lent && Buffer.from(lent.subarray(0, Math.min(length, lent.length)));
}

function count(database: Database, name: string): number {
  return database.get(keyFor('count', name))?.readDoubleBE() ?? 0;
}

/** Runs inside a transaction. */
function apply(database: Database, { records, counts, date }: Change): boolean {
  function isAsExpected({ key, expected }: RecordChange): boolean {
    const start = read(database, key, expected?.length ?? 0);
    return expected && start ? expected.equals(start) : expected === start;
  }

  function write(key: Buffer, value: Buffer | undefined): void {
    if (value) database.putSync(key, value);
    else database.removeSync(key);
  }

  if (!records.every(isAsExpected)) return false;
  for (const { key, value } of records) write(keyFor('record', key), value);
  for (const [name, amount] of counts) {
    if (amount === 0) continue;
    const [sum, bytes] = [count(database, name) + amount, Buffer.alloc(8)];
    bytes.writeDoubleBE(sum);
    write(keyFor('count', name), sum > 0 ? bytes : undefined);
  }
  if (date.from !== undefined) write(dateKey(date.from, date.key), undefined);
  if (date.to !== undefined) write(dateKey(date.to, date.key), Buffer.alloc(0));
  return true;
}
