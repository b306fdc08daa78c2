/// <reference path="./libraries.d.ts" />
import { buildBn128 } from 'ffjavascript';
import type { Curve } from './curve-types.ts';
import { pairAdder } from './pair-adder.ts';
import { type ThreadHost, watchThreads } from './thread-watch.ts';
import { tune } from './tuning.ts';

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

let building: Promise<Curve> | undefined;

/** The curve with a thread for each core, which the library keeps, and snarkjs proves on. It is new after a failure. */
export function threadedCurve(host: ThreadHost): Promise<Curve> {
  // The library would start a second set of threads for a call that comes while it builds the first.
  building ??= build(host).finally(() => {
    building = undefined;
  });
  return building;
}
