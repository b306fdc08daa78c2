/// <reference path="./libraries.d.ts" />
// The library listens only for a thread's answer, and would wait for ever for one that has failed.
import type { Curve, Thread } from './curve-types.ts';

/** What differs between Node's threads and a browser's. */
export interface ThreadHost {
  onFailure(thread: Thread, fail: (reason: string) => void): void;
  /** Says whether any thread has work. */
  setBusy?(thread: Thread, isBusy: boolean): void;
}

/** If a thread fails, this ends them all and rejects their tasks. Later tasks go to the threads of the `next` curve. */
export function watchThreads(curve: Curve, host: ThreadHost, next: () => Promise<Curve>): void {
  const { tm } = curve;
  const queueAction = tm.queueAction.bind(tm);
  const waiting = new Set<(error: Error) => void>();

  function reportWork(): void {
    for (const thread of tm.workers) host.setBusy?.(thread, waiting.size > 0);
  }

  function fail(reason: string): void {
    // The library keeps its curve here, and builds another once that is gone.
    if (globalThis.curve_bn128 === curve) globalThis.curve_bn128 = null;
    tm.queueAction = async (...task) => (await next()).tm.queueAction(...task);
    for (const thread of tm.workers) thread.terminate();
    for (const reject of waiting) reject(new Error(`A thread of the prover failed (${reason}); try again.`));
    waiting.clear();
  }

  tm.queueAction = (...task) =>
    new Promise((resolve, reject) => {
      queueAction(...task)
        .finally(() => {
          waiting.delete(reject);
          reportWork();
        })
        .then(resolve, reject);
      waiting.add(reject);
      reportWork();
    });
  for (const thread of tm.workers) host.onFailure(thread, fail);
  reportWork();
}
