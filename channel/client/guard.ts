import { PAGE_SIZE, type Store } from '../store/table-store.ts';
import type { Tables } from './tables.ts';

/** Far below the shortest window, so that a game whose tab has closed is picked up in time. */
const ROUND_MS = 5000;

/** Keeps every running game with a chain open, so that its sessions answer disputes. Returns the way to stop. */
export function guardGames(store: Store, tables: Tables): () => void {
  const trying = new Set<string>();
  let isStopped = false;

  async function guard(id: string): Promise<void> {
    if (isStopped || trying.has(id)) return;
    trying.add(id);
    // Another tab has it, or it can't be opened just now. The next round tries again.
    await tables.reopen(id, 'background').catch(() => {});
    trying.delete(id);
  }

  async function guardPage(before?: string): Promise<void> {
    const page = await store.list({ status: 'running', before }).catch(() => []);
    for (const { id, chainId } of page) if (chainId !== 0) void guard(id);
    if (page.length === PAGE_SIZE) await guardPage(page[PAGE_SIZE - 1].id);
  }

  void tables.guard(true);
  void guardPage();
  const timer = setInterval(guardPage, ROUND_MS);
  return () => {
    if (isStopped) return;
    isStopped = true;
    clearInterval(timer);
    void tables.guard(false);
  };
}
