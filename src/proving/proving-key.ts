import { concatBytes } from '@noble/hashes/utils.js';
import { type Curve, G1_BYTES, G2_BYTES, type Point } from './curve.ts';
import { readSections, readUint32 } from './sections.ts';

/** A Groth16 key of snarkjs, split once into the buffers that proving needs. */
export interface ProvingKey {
  readonly wireCount: number;
  readonly signalCount: number;
  readonly domainSize: number;
  readonly alpha: Point;
  readonly beta: Point;
  readonly delta: Point;
  readonly coefficientCount: number;
  readonly coefficients: Uint8Array;
  readonly basesA: Uint8Array;
  readonly basesB: Uint8Array;
  /** The private wires' points, and then the quotient's. */
  readonly basesC: Uint8Array;
  /** In the adjudicator's layout: alpha, beta, gamma, delta, and a point for 1 and for each signal. */
  readonly verifyingKey: Uint8Array;
}

const SECTION = { header: 2, signals: 3, coefficients: 4, a: 5, b: 7, c: 8, quotient: 9 };
/** The header starts with both moduli, each after its length. */
const COUNTS_AT = 72;

export function readProvingKey({ G1, G2 }: Curve, zkey: Uint8Array): ProvingKey {
  const section = readSections(zkey, 'zkey');
  const header = section(SECTION.header);
  const [wireCount, signalCount, domainSize] = [0, 4, 8].map((at) => readUint32(header, COUNTS_AT + at));
  let end = COUNTS_AT + 12;
  const [alpha, , beta, gamma, , delta] = [G1_BYTES, G1_BYTES, G2_BYTES, G2_BYTES, G1_BYTES, G2_BYTES].map(
    (length) => {
      end += length;
      return header.slice(end - length, end);
    },
  );
  const signals = section(SECTION.signals);
  const coefficients = section(SECTION.coefficients);
  return {
    wireCount,
    signalCount,
    domainSize,
    alpha,
    beta,
    delta,
    coefficientCount: readUint32(coefficients, 0),
    coefficients: coefficients.slice(4),
    basesA: section(SECTION.a),
    basesB: section(SECTION.b),
    basesC: concatBytes(section(SECTION.c), section(SECTION.quotient)),
    verifyingKey: concatBytes(
      G1.toUncompressed(alpha),
      ...[beta, gamma, delta].map((point) => G2.toUncompressed(point)),
      ...Array.from({ length: signalCount + 1 }, (_, index) =>
        G1.toUncompressed(signals.slice(index * G1_BYTES, (index + 1) * G1_BYTES)),
      ),
    ),
  };
}
