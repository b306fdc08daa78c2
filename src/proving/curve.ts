/// <reference path="./libraries.d.ts" />
import { buildBn128 } from 'ffjavascript';
import type { Curve } from './curve-types.ts';

let plain: Promise<Curve> | undefined;

/** The curve without threads, built once. */
export function plainCurve(): Promise<Curve> {
  plain ??= buildBn128(true);
  return plain;
}

let building: Promise<Curve> | undefined;

/** The curve with a thread for each core, which the library keeps, and snarkjs proves on. */
export function threadedCurve(): Promise<Curve> {
  // The library would start a second set of threads for a call that comes while it builds the first.
  building ??= buildBn128(false).finally(() => {
    building = undefined;
  });
  return building;
}
