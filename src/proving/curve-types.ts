/** An affine or Jacobian point, as the library holds it: little-endian, in Montgomery form. */
export type Point = Uint8Array;

export interface Group {
  readonly zero: Point;
  readonly zeroAffine: Point;
  add(first: Point, second: Point): Point;
  neg(point: Point): Point;
  timesScalar(point: Point, scalar: bigint): Point;
  isZero(point: Point): boolean;
  /** Whether the point is on its curve. */
  isValid(point: Point): boolean;
  toJacobian(point: Point): Point;
  /** From the precompiles' layout. */
  fromRprUncompressed(bytes: Uint8Array, offset: number): Point;
}

/** The part of ffjavascript's BN254 that is used here. */
export interface Curve {
  /** The base field's modulus. */
  readonly q: bigint;
  readonly G1: Group;
  readonly G2: Group;
  readonly Gt: {
    readonly one: Uint8Array;
    mul(first: Uint8Array, second: Uint8Array): Uint8Array;
    eq(first: Uint8Array, second: Uint8Array): boolean;
  };
  readonly tm: {
    readonly workers: readonly object[];
    queueAction(...task: unknown[]): Promise<unknown>;
  };
  prepareG1(jacobian: Point): Uint8Array;
  prepareG2(jacobian: Point): Uint8Array;
  millerLoop(first: Uint8Array, second: Uint8Array): Uint8Array;
  finalExponentiation(value: Uint8Array): Uint8Array;
}
