import type { Curve, Task } from './curve.ts';

export type RunTask = (task: Task) => Promise<Uint8Array>;

/** Gives the function that runs one proof's tasks. */
export type TaskQueue = (signal?: AbortSignal) => RunTask;

interface Waiting {
  readonly task: Task;
  readonly signal?: AbortSignal;
  resolve(result: Uint8Array): void;
  reject(reason: unknown): void;
}

/**
 * Hands the curve's threads one task each at a time, where the library would queue them all. So a wanted
 * proof overtakes work done ahead, which has a `signal`, and aborted work is never started.
 */
export function createTaskQueue({ tm }: Curve, onBusy?: (isBusy: boolean) => void): TaskQueue {
  const wanted: Waiting[] = [];
  const ahead: Waiting[] = [];
  let running = 0;

  async function work(): Promise<void> {
    if (running++ === 0) onBusy?.(true);
    for (let next = wanted.shift() ?? ahead.shift(); next; next = wanted.shift() ?? ahead.shift()) {
      if (next.signal?.aborted) next.reject(next.signal.reason);
      else await tm.queueAction(next.task).then(([result]) => next?.resolve(result), next.reject);
    }
    if (--running === 0) onBusy?.(false);
  }

  return (signal) => (task) =>
    new Promise((resolve, reject) => {
      (signal ? ahead : wanted).push({ task, signal, resolve, reject });
      if (running < tm.concurrency) void work();
    });
}
