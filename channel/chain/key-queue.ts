import { createQueuesByName } from '../model/queue.ts';

/** A tab that the browser has suspended keeps its lock, and must not keep a seat from its window. */
const LOCK_PATIENCE_MS = 60_000;

const inTurn = createQueuesByName();

async function underLock<Result>(name: string, job: () => Promise<Result>): Promise<Result> {
  let started: Promise<Result> | undefined;
  const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
  const start = (): Promise<Result> => (started ??= job());
  // A page on plain HTTP has no locks, and a browser may refuse one.
  await globalThis.navigator?.locks?.request(name, { signal }, start).catch(() => {});
  return start();
}

/**
 * Runs the jobs of one name one at a time: always within this program, and across tabs where it can.
 * That only saves transactions from contending for a nonce. The sender is safe without it.
 */
export function inKeyQueue<Result>(name: string, job: () => Promise<Result>): Promise<Result> {
  return inTurn(name, () => underLock(`countersign ${name}`, job));
}
