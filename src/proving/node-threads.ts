import type { Worker } from 'node:worker_threads';
import type { Curve } from './curve-types.ts';
import { threadedCurve } from './threaded-curve.ts';

const tamed = new WeakSet<Curve>();

/** The curve that snarkjs shares across a process. Its threads then keep Node alive only while they work. */
export async function nodeCurve(): Promise<Curve> {
  const curve = await threadedCurve();
  if (tamed.has(curve)) return curve;
  tamed.add(curve);
  const { tm } = curve;
  // The library wraps each of Node's workers to look like a browser's, and keeps it under this symbol.
  const workers = tm.workers.map((wrapper): Worker => Reflect.get(wrapper, Symbol.for('worker')));
  const queueAction = tm.queueAction.bind(tm);
  let tasks = 0;
  const count = (change: number): void => {
    tasks += change;
    for (const worker of workers) worker[tasks > 0 ? 'ref' : 'unref']();
  };
  tm.queueAction = (...task) => {
    count(1);
    return queueAction(...task).finally(() => count(-1));
  };
  count(0);
  return curve;
}
