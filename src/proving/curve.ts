/// <reference path="./libraries.d.ts" />
import { buildBn128 } from 'ffjavascript';

export const SCALAR_BYTES = 32;
export const G1_BYTES = 64;
export const G2_BYTES = 128;

/** An affine or Jacobian point, as the library holds it: little-endian, in Montgomery form. */
export type Point = Uint8Array;

export interface Group {
  readonly prefix: string;
  readonly zero: Point;
  readonly zeroAffine: Point;
  add(first: Point, second: Point): Point;
  double(point: Point): Point;
  neg(point: Point): Point;
  timesScalar(point: Point, scalar: bigint): Point;
  isZero(point: Point): boolean;
  /** Whether the point is on its curve. */
  isValid(point: Point): boolean;
  toJacobian(point: Point): Point;
  /** The precompiles' layout. */
  toUncompressed(point: Point): Uint8Array;
  fromRprUncompressed(bytes: Uint8Array, offset: number): Point;
}

export type Argument = { var: number; offset?: number } | { val: number };

/** A small program for one of the library's threads. */
export type Task = (
  | { cmd: 'ALLOC'; var: number; len: number }
  | { cmd: 'ALLOCSET'; var: number; buff: Uint8Array }
  | { cmd: 'CALL'; fnName: string; params: Argument[] }
  | { cmd: 'GET'; out: number; var: number; len: number }
)[];

/** The part of ffjavascript's BN254 that is used here. */
export interface Curve {
  /** The base field's modulus. */
  readonly q: bigint;
  readonly G1: Group;
  readonly G2: Group;
  readonly Fr: { readonly one: Uint8Array; readonly w: readonly Uint8Array[] };
  readonly Gt: {
    readonly one: Uint8Array;
    mul(first: Uint8Array, second: Uint8Array): Uint8Array;
    eq(first: Uint8Array, second: Uint8Array): boolean;
  };
  readonly tm: {
    readonly concurrency: number;
    readonly workers: readonly object[];
    queueAction(task: Task): Promise<Uint8Array[]>;
  };
  prepareG1(jacobian: Point): Uint8Array;
  prepareG2(jacobian: Point): Uint8Array;
  millerLoop(first: Uint8Array, second: Uint8Array): Uint8Array;
  finalExponentiation(value: Uint8Array): Uint8Array;
}

let plain: Promise<Curve> | undefined;

/** The curve without threads, built once. */
export function plainCurve(): Promise<Curve> {
  plain ??= buildBn128(true);
  return plain;
}

/** A curve with one thread for each core. */
export async function buildThreadedCurve(): Promise<Curve> {
  // The library shares its threads through this global. Ours stay out of it, so that other
  // users of snarkjs in the same process can't terminate them.
  const scope = globalThis as { curve_bn128?: Curve | null };
  const shared = scope.curve_bn128;
  scope.curve_bn128 = null;
  const curve = await buildBn128(false);
  if (scope.curve_bn128 === curve) scope.curve_bn128 = shared;
  return curve;
}
