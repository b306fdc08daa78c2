import fs from 'node:fs';
import { join } from 'node:path';
import type { GameSummary } from '../model/summary.ts';
import type { TableRecord } from '../model/table-record.ts';
import type { Write } from '../protocol/saved.ts';
import { fileSeat } from './file-seat.ts';
import { lockFolder } from './folder-lock.ts';
import { Journal, PRIVATE_FILE } from './journal.ts';
import { heldElsewhere, missingGame, pack, storing } from './stored.ts';
import type { Lease, LeaseMode } from './table-store.ts';

export const SUMMARY_FILE = 'summary';
export const recordJournal = (folder: string): Journal<TableRecord> => new Journal(folder, 'record');
export const seatJournal = (folder: string, seat: number): Journal<Write> =>
  new Journal(folder, `seat-${seat}`);

const CHECK_MS = 1000;

/** `first` is the record of a game that has none yet. */
export function takeFileLease(folder: string, mode: LeaseMode, first?: TableRecord): Lease {
  const lock = lockFolder(folder, { force: mode === 'force' });
  if (!lock) throw heldElsewhere();
  const { token, isLost, release: unlock } = lock;
  const journals: { close(): void }[] = [];
  let isReleased = false;

  /**
   * A new holder makes its lease file and then reads. This one writes and then looks for that file. So a write
   * that succeeds here is one that the new holder reads.
   */
  function fenced(write: () => void): void {
    if (isReleased || isLost()) throw heldElsewhere();
    write();
    if (isLost()) throw heldElsewhere();
  }

  function begin<Value>(journal: Journal<Value>): Journal<Value> {
    journals.push(journal);
    fenced(() => journal.begin(token));
    return journal;
  }

  function describe(summary: GameSummary): void {
    const draft = join(folder, `${SUMMARY_FILE}.${token}.new`);
    fs.writeFileSync(draft, pack(summary), { mode: PRIVATE_FILE, flush: true });
    fs.renameSync(draft, join(folder, SUMMARY_FILE));
  }

  const timer = setInterval(() => {
    if (!isLost()) return;
    clearInterval(timer);
    lease.onLost?.();
  }, CHECK_MS).unref();

  function release(): void {
    isReleased = true;
    clearInterval(timer);
    for (const journal of journals) journal.close();
    unlock();
  }

  function readRecord(): [Journal<TableRecord>, TableRecord] {
    try {
      const journal = begin(recordJournal(folder));
      const [record = first] = journal.newestFirst();
      if (!record) throw missingGame();
      return [journal, record];
    } catch (error) {
      release();
      throw error;
    }
  }

  const [records, record] = readRecord();
  const seats: Journal<Write>[] = [];
  const lease: Lease = {
    record,
    yields: false,
    save: (changed, summary) =>
      storing(() =>
        fenced(() => {
          records.append(changed);
          describe(summary);
        }),
      ),
    describe: (summary) =>
      storing(() => {
        if (!isReleased && !isLost()) describe(summary);
      }),
    seat: (seat) =>
      storing(() => {
        seats[seat.seat] ??= begin(seatJournal(folder, seat.seat));
        const journal = seats[seat.seat];
        return fileSeat(seat, journal, (write) => fenced(() => journal.append(write)));
      }),
    remove: () =>
      storing(() => {
        fenced(() => fs.rmSync(join(folder, SUMMARY_FILE), { force: true }));
        release();
        fs.rmSync(folder, { recursive: true });
      }),
    release: () => storing(release),
  };
  return lease;
}
