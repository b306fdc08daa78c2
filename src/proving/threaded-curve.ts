/// <reference path="./libraries.d.ts" />
import { buildBn128 } from 'ffjavascript';
import type { Curve } from './curve-types.ts';
import { pairAdder } from './pair-adder.ts';
import { type ThreadHost, watchThreads } from './thread-watch.ts';
import { tune } from './tuning.ts';

/** Threads start in a fraction of a second. */
const START_SECONDS = 60;

const watched = new WeakSet<Curve>();

async function build(host: ThreadHost): Promise<Curve> {
  let isNew = false;
  // A program that has used snarkjs already has a curve, which the library returns without calling the plugin.
  const curve = await buildBn128(false, (module) => {
    isNew = true;
    pairAdder(module);
  });
  if (isNew) tune(curve);
  if (!watched.has(curve)) watchThreads(curve, host, () => threadedCurve(host));
  watched.add(curve);
  return curve;
}

/** A thread that fails as it starts, as when memory is short, tells nobody. */
function buildInTime(host: ThreadHost): Promise<Curve> {
  return new Promise((resolve, reject) => {
    const problem = 'The threads of the prover did not start; free some memory, and try again.';
    const timer = setTimeout(() => reject(new Error(problem)), 1000 * START_SECONDS);
    build(host)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

let building: Promise<Curve> | undefined;

/** The curve with a thread for each core, which the library keeps, and snarkjs proves on. It is new after a failure. */
export function threadedCurve(host: ThreadHost): Promise<Curve> {
  // The library would start a second set of threads for a call that comes while it builds the first.
  building ??= buildInTime(host).finally(() => {
    building = undefined;
  });
  return building;
}
