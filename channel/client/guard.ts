import { asClientError, type ClientError, type ClientErrorCode } from '../model/client-error.ts';
import type { GameStatus } from '../model/summary.ts';
import { seatIn, type TableRecord } from '../model/table-record.ts';
import { refutes } from '../protocol/due-calls.ts';
import { PAGE_SIZE } from '../store/table-store.ts';
import type { Platform } from '../table/platform.ts';
import { accountsOf } from '../table/runner/accounts.ts';
import { evidenceIn } from '../transcript/format.ts';
import { needsGuard } from './needs-guard.ts';
import type { OpenTables } from './open-tables.ts';
import { venueOf } from './venue.ts';

/** Far below the shortest window, so that a game whose tab has closed is picked up in time. */
const ROUND_MS = 5000;
/** Opening such a table again would only fail again. */
const LASTING: readonly ClientErrorCode[] = ['bug', 'other-rules'];

/** Answers a stale dispute from the stored signatures alone. It signs nothing, so it needs no lease and no rules. */
async function refuteStored(platform: Platform, record: TableRecord): Promise<void> {
  const { id, start, funded, held } = record;
  if (!start || !funded || start.terms.chainId === 0) return;
  const accounts = accountsOf(platform, await venueOf(platform, record), { ...record, start });
  for (const [index, account] of accounts.entries()) {
    const view = await account.read();
    const evidence = view.dispute && evidenceIn(await platform.store.log(id, seatIn(record, held[index])));
    if (evidence && refutes(evidence, view)) await account.send({ call: 'dispute', ...evidence });
  }
}

/** Keeps every table open that others can act on, so that its sessions answer them. Returns the way to stop. */
export function guardGames(platform: Platform, tables: OpenTables): () => void {
  const { store } = platform;
  const trying = new Set<string>();
  const unopenable = new Set<string>();
  const harmless = new Set<string>();
  let isStopped = false;

  /** Whether a session answers for the game, here or in another tab. */
  async function isLookedAfter(id: string): Promise<boolean> {
    if (unopenable.has(id)) return false;
    try {
      const table = await tables.reopen(id, 'background');
      // Before its terms are final, a table has nothing to refute.
      if (table.sessions.length > 0 || !table.state.terms) return true;
      table
        .until(({ phase }) => phase === 'playing')
        .catch(({ code }: ClientError) => LASTING.includes(code) && unopenable.add(id));
      return false;
    } catch (error) {
      return asClientError(error).code === 'elsewhere';
    }
  }

  async function guard(id: string): Promise<void> {
    const record = await store.record(id);
    if (!needsGuard(record)) harmless.add(id);
    else if (record.swept) await tables.reopen(id, 'background');
    else if (!(await isLookedAfter(id)) && !isStopped) await refuteStored(platform, record);
  }

  async function guardPage(status: GameStatus, before?: string): Promise<void> {
    const page = await store.list({ status, before }).catch(() => []);
    for (const { id } of page) {
      if (isStopped || trying.has(id) || harmless.has(id)) continue;
      trying.add(id);
      // The table has put what is wrong in the list, and the next round tries again.
      void guard(id)
        .catch(() => {})
        .then(() => trying.delete(id));
    }
    if (page.length === PAGE_SIZE && status !== 'finished') await guardPage(status, page[PAGE_SIZE - 1].id);
  }

  const round = (): void =>
    void Promise.all([guardPage('running'), guardPage('waiting'), guardPage('finished')]);
  tables.guard(true);
  round();
  const timer = setInterval(round, ROUND_MS);
  return () => {
    if (isStopped) return;
    isStopped = true;
    clearInterval(timer);
    tables.guard(false);
  };
}
