/// <reference path="./libraries.d.ts" />
import { buildBn128 } from 'ffjavascript';
import type { Curve } from './curve-types.ts';

let plain: Promise<Curve> | undefined;

/** The curve without threads, built once. */
export function plainCurve(): Promise<Curve> {
  plain ??= buildBn128(true);
  return plain;
}
