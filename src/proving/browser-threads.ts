import type { Curve } from './curve-types.ts';
import type { ThreadHost } from './thread-watch.ts';
import { threadedCurve } from './threaded-curve.ts';

const host: ThreadHost = {
  onFailure(thread, fail): void {
    thread.addEventListener('error', (event) => {
      // It would otherwise go on to the page, as an uncaught error.
      event.preventDefault();
      fail(event.message);
    });
  },
};

/** The curve that snarkjs shares across the prover's worker. */
export function browserCurve(): Promise<Curve> {
  return threadedCurve(host);
}
