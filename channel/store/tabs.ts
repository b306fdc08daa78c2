import type { Lease, LeaseMode } from './table-store.ts';

/** A tab that is silent for this long has crashed or is frozen. Being wrong is safe, since writes are fenced. */
const PATIENCE_MS = { ask: 2500, background: 15_000, force: 0 };
/** A holder may not know yet that it is one, or may have left since the last question. */
const ASK_AGAIN_MS = 100;

type Notice =
  | { readonly type: 'ask'; readonly id: string; readonly token: number; readonly question: number }
  | { readonly type: 'answer'; readonly question: number; readonly yields: boolean }
  | { readonly type: 'taken'; readonly id: string; readonly token: number };

/**
 * Finds out whether a game's holder is still there, without Web Locks. A page that unloads can't write to IndexedDB,
 * so it notes in localStorage which leases it has left. A note that another tab sees late only makes that tab ask.
 */
export class Tabs {
  readonly #name: string;
  readonly #channel: BroadcastChannel;
  readonly #held = new Map<string, { readonly lease: Lease; readonly token: number }>();
  readonly #questions = new Map<number, (yields: boolean) => void>();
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
    onEach('pagehide', (id, token) => this.#noteLeaving(id, token));
    onEach('pageshow', (id, token) => this.forget(id, token));
  }

  hasLeft(id: string, token: number): boolean {
    return localStorage.getItem(this.#noteOf(id)) === `${token}`;
  }

  /** Whether the game's holder yields, or has gone. */
  async givesWay(id: string, token: number, mode: LeaseMode): Promise<boolean> {
    const own = this.#held.get(id);
    if (own?.token === token) return mode === 'ask' && own.lease.yields;
    const question = Math.random();
    const patienceEnds = performance.now() + PATIENCE_MS[mode];
    while (performance.now() < patienceEnds && !this.hasLeft(id, token)) {
      const yields = await new Promise<boolean | undefined>((resolve) => {
        this.#questions.set(question, resolve);
        setTimeout(resolve, ASK_AGAIN_MS);
        this.#post({ type: 'ask', id, token, question });
      });
      this.#questions.delete(question);
      if (yields !== undefined) return mode === 'ask' && yields;
    }
    return true;
  }

  hold(id: string, token: number, lease: Lease): void {
    this.#receive({ type: 'taken', id, token });
    this.#held.set(id, { lease, token });
    localStorage.removeItem(this.#noteOf(id));
    this.#post({ type: 'taken', id, token });
  }

  release(id: string, token: number): void {
    if (this.#held.get(id)?.token !== token) return;
    this.#held.delete(id);
    this.#noteLeaving(id, token);
  }

  /** Drops the note that this token was left. */
  forget(id: string, token: number): void {
    if (this.hasLeft(id, token)) localStorage.removeItem(this.#noteOf(id));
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
    if (notice.type === 'answer') return void this.#questions.get(notice.question)?.(notice.yields);
    const held = this.#held.get(notice.id);
    if (!held) return;
    if (notice.token > held.token) {
      this.#held.delete(notice.id);
      held.lease.onLost?.();
    } else if (notice.type === 'ask')
      this.#post({ type: 'answer', question: notice.question, yields: held.lease.yields });
  }

  #noteOf(id: string): string {
    return `${this.#name}/left/${id}`;
  }

  #noteLeaving(id: string, token: number): void {
    try {
      localStorage.setItem(this.#noteOf(id), `${token}`);
    } catch {
      // With localStorage full, the next holder waits for an answer that never comes, and then takes the game.
    }
  }
}
