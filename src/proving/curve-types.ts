/** An affine or Jacobian point, as the library holds it: little-endian, in Montgomery form. */
export type Point = Uint8Array;

/** Its elements are little-endian, in Montgomery form. */
interface Field {
  e(value: bigint): Uint8Array;
  add(first: Uint8Array, second: Uint8Array): Uint8Array;
  mul(first: Uint8Array, second: Uint8Array): Uint8Array;
  square(value: Uint8Array): Uint8Array;
  neg(value: Uint8Array): Uint8Array;
  inv(value: Uint8Array): Uint8Array;
  eq(first: Uint8Array, second: Uint8Array): boolean;
}

type Transform = (
  values: Uint8Array,
  from?: string,
  to?: string,
  logger?: object,
  label?: string,
) => Promise<Uint8Array>;

export type Thread = Pick<Worker, 'addEventListener' | 'terminate'>;

interface Threads {
  readonly workers: readonly Thread[];
  readonly concurrency: number;
  queueAction(...task: unknown[]): Promise<Uint8Array[]>;
}

export interface Group {
  readonly tm: Threads;
  /** How the names of its WebAssembly functions start. */
  readonly prefix: string;
  /** The field of the coordinates, and the curve's constant: y² = x³ + b. */
  readonly F: Field;
  readonly b: Uint8Array;
  /** The generator. */
  readonly g: Point;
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
  /** From the precompiles' layout. */
  fromRprUncompressed(bytes: Uint8Array, offset: number): Point;
  toRprUncompressed(bytes: Uint8Array, offset: number, point: Point): void;
  toAffine(point: Point): Point;
  fromRng(generator: object): Point;
  /** Multiplies affine points by `first`, `first·step`, and so on. This and the next run on the threads. */
  batchApplyKey(points: Uint8Array, first: Uint8Array, step: Uint8Array): Promise<Uint8Array>;
  /** The sum of affine points, each times its little-endian scalar. */
  multiExpAffine(points: Uint8Array, scalars: Uint8Array, logger?: object, name?: string): Promise<Point>;
}

/** The part of ffjavascript's BN254 that is used here. */
export interface Curve {
  /** The base field's modulus. */
  readonly q: bigint;
  /** The field of scalars. */
  readonly Fr: Field & { fft: Transform; ifft: Transform };
  readonly G1: Group;
  readonly G2: Group;
  readonly Gt: {
    readonly one: Uint8Array;
    mul(first: Uint8Array, second: Uint8Array): Uint8Array;
    eq(first: Uint8Array, second: Uint8Array): boolean;
  };
  readonly tm: Threads;
  prepareG1(jacobian: Point): Uint8Array;
  prepareG2(jacobian: Point): Uint8Array;
  millerLoop(first: Uint8Array, second: Uint8Array): Uint8Array;
  finalExponentiation(value: Uint8Array): Uint8Array;
}
