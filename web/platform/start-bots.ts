import { wrap } from 'comlink';
import type { Bots } from './bot-worker.ts';

/** A worker for bots to think in, which ends when `signal` aborts. */
export function startBots(signal?: AbortSignal): Bots {
  const worker = new Worker(new URL('./bot-worker.ts', import.meta.url), { type: 'module' });
  signal?.addEventListener('abort', () => worker.terminate());
  const bots = wrap<Bots>(worker);
  // Comlink would wait for ever on a worker that has not started.
  const failed = new Promise((resolve) => worker.addEventListener('error', resolve));
  async function failure(): Promise<never> {
    await failed;
    throw new Error('The bot did not load. Check the connection.');
  }
  return {
    choose: (...question) => Promise.race([bots.choose(...question), failure()]),
    appraise: (...question) => Promise.race([bots.appraise(...question), failure()]),
  };
}
