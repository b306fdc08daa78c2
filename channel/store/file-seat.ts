import type { LogEntry } from '../protocol/log.ts';
import type { Write } from '../protocol/saved.ts';
import type { Journal } from './journal.ts';
import type { SeatRecord, SeatStore } from './store.ts';
import { storing } from './stored.ts';

export function readLog(journal: Journal<Write>, count = Number.POSITIVE_INFINITY): LogEntry[] {
  const newestFirst: LogEntry[] = [];
  for (const { entries } of journal.newestFirst()) {
    if (newestFirst.length >= count) break;
    for (const entry of entries.toReversed()) newestFirst.push(entry);
  }
  return newestFirst.slice(0, count).reverse();
}

/** `append` writes to the journal behind the lease's fence. */
export function fileSeat(
  record: SeatRecord,
  journal: Journal<Write>,
  append: (write: Write) => void,
): SeatStore {
  const [latest] = journal.newestFirst();
  const known = new Map<bigint, Uint8Array>();
  let isAllKnown = false;
  const remember = ({ secrets }: Write): void => {
    for (const { commitment, bytes } of secrets) known.set(commitment, bytes);
  };

  /** The secrets that a game still needs are among its latest, so the search starts at the end. */
  function search(commitment?: bigint): void {
    const isFound = (): boolean => commitment !== undefined && known.has(commitment);
    if (isAllKnown || isFound()) return;
    for (const write of journal.newestFirst()) {
      remember(write);
      if (isFound()) return;
    }
    isAllKnown = true;
  }

  return {
    record,
    saved: latest?.saved,
    commit: (write) =>
      storing(() => {
        append(write);
        remember(write);
      }),
    secret: (commitment) =>
      storing(() => {
        search(commitment);
        return known.get(commitment);
      }),
    secrets: () =>
      storing(() => {
        search();
        return [...known].map(([commitment, bytes]) => ({ commitment, bytes }));
      }),
    log: (count) => storing(() => readLog(journal, count)),
  };
}
