import fs from 'node:fs';
import { join } from 'node:path';
import type { StoredSummary } from '../model/summary.ts';
import { recordJournal, SUMMARY_FILE, seatJournal, takeFileLease } from './file-lease.ts';
import { readLog } from './file-seat.ts';
import { syncFolder } from './frame-file.ts';
import { missingGame, storing, unpack } from './stored.ts';
import { PAGE_SIZE, type Store } from './table-store.ts';

const PRIVATE_FOLDER = 0o700;
const GAME_ID = /^[0-9a-f]+$/;

/** A game with none was cut short before anything was announced. */
function summaryIn(folder: string): StoredSummary | undefined {
  const file = join(folder, SUMMARY_FILE);
  return fs.existsSync(file) ? unpack<StoredSummary>(fs.readFileSync(file)) : undefined;
}

/** Games in a folder that only its owner can read, a folder each. Several processes may share it. */
export function fileStore(root: string): Store {
  function folderOf(id: string): string {
    if (!GAME_ID.test(id) || !fs.existsSync(join(root, id))) throw missingGame();
    return join(root, id);
  }

  function newest(
    isWanted: (summary: StoredSummary) => boolean,
    before = '~',
    limit = Infinity,
  ): StoredSummary[] {
    const ids = fs.existsSync(root)
      ? fs.readdirSync(root).filter((id) => GAME_ID.test(id) && id < before)
      : [];
    const page: StoredSummary[] = [];
    for (const id of ids.sort().reverse()) {
      if (page.length >= limit) break;
      const summary = summaryIn(join(root, id));
      if (summary && isWanted(summary)) page.push(summary);
    }
    return page;
  }

  return {
    create: (record, summary) =>
      storing(async () => {
        const folder = join(root, record.id);
        fs.mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
        const lease = takeFileLease(folder, 'ask', record);
        await lease.save(record, summary);
        syncFolder(folder);
        syncFolder(root);
        return lease;
      }),
    lease: (id, mode) => storing(() => takeFileLease(folderOf(id), mode)),
    list: ({ status, before, limit = PAGE_SIZE } = {}) =>
      storing(() => newest((summary) => !status || summary.status === status, before, limit)),
    inRoom: (room) => storing(() => newest((summary) => summary.room === room)),
    summary: (id) =>
      storing(() => {
        const summary = summaryIn(folderOf(id));
        if (!summary) throw missingGame();
        return summary;
      }),
    record: (id) =>
      storing(() => {
        const [record] = recordJournal(folderOf(id)).newestFirst();
        if (!record) throw missingGame();
        return record;
      }),
    log: (id, seat) => storing(() => readLog(seatJournal(folderOf(id), seat))),
    close() {},
  };
}
