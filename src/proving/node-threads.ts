import type { Worker } from 'node:worker_threads';
import type { Curve, Thread } from './curve-types.ts';
import type { ThreadHost } from './thread-watch.ts';
import { threadedCurve } from './threaded-curve.ts';

/** The library wraps each of Node's workers to look like a browser's, and keeps it under this symbol. */
const workerOf = (thread: Thread): Worker => Reflect.get(thread, Symbol.for('worker'));

const host: ThreadHost = {
  onFailure(thread, fail): void {
    const worker = workerOf(thread);
    worker.on('error', ({ message }) => fail(message));
    worker.on('exit', () => fail('it exited'));
    // The wrapper catches what a task throws, and only prints it.
    worker.stderr.on('data', (printed) => {
      const thrown = /^\w*Error: .*/m.exec(`${printed}`);
      if (thrown) fail(thrown[0]);
    });
  },
  setBusy: (thread, isBusy): void => workerOf(thread)[isBusy ? 'ref' : 'unref'](),
};

/** The curve that snarkjs shares across a process. Its threads keep Node alive only while they work. */
export function nodeCurve(): Promise<Curve> {
  return threadedCurve(host);
}
