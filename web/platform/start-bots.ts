import { type Remote, wrap } from 'comlink';
import type { Bots } from './bot-worker.ts';

/** A worker for bots to think in, which ends when `signal` aborts. */
export function startBots(signal?: AbortSignal): Remote<Bots> {
  const worker = new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' });
  signal?.addEventListener('abort', () => worker.terminate());
  return wrap<Bots>(worker);
}
