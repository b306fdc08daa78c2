import type { Lease, LeaseMode } from './table-store.ts';

/** A tab that is silent for this long has crashed or is frozen. Being wrong is safe, since writes are fenced. */
const PATIENCE_MS = { ask: 2500, background: 15_000 };

type Notice =
  | { readonly type: 'ask'; readonly id: string; readonly mode: LeaseMode; readonly question: number }
  | { readonly type: 'answer'; readonly question: number; readonly isFree: boolean }
  | { readonly type: 'taken'; readonly id: string; readonly token: number };

/**
 * Finds out whether another tab holds a game, without Web Locks. A holder leaves a mark in localStorage, which
 * a page can still remove as it unloads, so after a reload there is nobody to wait for.
 */
export class Tabs {
  readonly #name: string;
  readonly #channel: BroadcastChannel;
  readonly #held = new Map<string, { readonly lease: Lease; readonly token: number }>();
  readonly #questions = new Map<number, (isFree: boolean) => void>();
  readonly #closing = new AbortController();

  constructor(name: string) {
    this.#name = name;
    this.#channel = new BroadcastChannel(name);
    this.#channel.onmessage = ({ data }) => this.#receive(data);
    const onEach = (event: string, act: (id: string, token: number) => void): void => {
      const actOnAll = (): void => {
        for (const [id, { token }] of this.#held) act(id, token);
      };
      addEventListener(event, actOnAll, { signal: this.#closing.signal });
    };
    onEach('pagehide', (id, token) => this.#unmark(id, token));
    onEach('pageshow', (id, token) => this.#mark(id, token));
  }

  async isFree(id: string, mode: LeaseMode): Promise<boolean> {
    if (mode === 'force') return true;
    const own = this.#held.get(id);
    if (own) return mode === 'ask' && own.lease.yields;
    if (localStorage.getItem(this.#markOf(id)) === null) return true;
    const question = Math.random();
    const isFree = await new Promise<boolean>((resolve) => {
      this.#questions.set(question, resolve);
      setTimeout(resolve, PATIENCE_MS[mode], true);
      this.#post({ type: 'ask', id, mode, question });
    });
    this.#questions.delete(question);
    return isFree;
  }

  hold(id: string, token: number, lease: Lease): void {
    this.#receive({ type: 'taken', id, token });
    this.#held.set(id, { lease, token });
    this.#mark(id, token);
    this.#post({ type: 'taken', id, token });
  }

  release(id: string, token: number): void {
    if (this.#held.get(id)?.token === token) this.#held.delete(id);
    this.#unmark(id, token);
  }

  close(): void {
    for (const [id, { token }] of this.#held) this.release(id, token);
    this.#closing.abort();
    this.#channel.close();
  }

  #post(notice: Notice): void {
    if (!this.#closing.signal.aborted) this.#channel.postMessage(notice);
  }

  #receive(notice: Notice): void {
    if (notice.type === 'answer') {
      this.#questions.get(notice.question)?.(notice.isFree);
      return;
    }
    const held = this.#held.get(notice.id);
    if (!held) return;
    if (notice.type === 'ask') {
      this.#post({
        type: 'answer',
        question: notice.question,
        isFree: notice.mode === 'ask' && held.lease.yields,
      });
    } else if (notice.token > held.token) {
      this.#held.delete(notice.id);
      held.lease.onLost?.();
    }
  }

  #markOf(id: string): string {
    return `${this.#name}/held/${id}`;
  }

  #mark(id: string, token: number): void {
    try {
      if (Number(localStorage.getItem(this.#markOf(id))) < token)
        localStorage.setItem(this.#markOf(id), `${token}`);
    } catch {
      // With localStorage full, another tab takes the game without asking. The fence still holds.
    }
  }

  #unmark(id: string, token: number): void {
    if (localStorage.getItem(this.#markOf(id)) === `${token}`) localStorage.removeItem(this.#markOf(id));
  }
}
