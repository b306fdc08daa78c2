import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { secureEntropy } from '../engine/random.ts';
import { FIELD_MODULUS } from '../subset/field.ts';
import type { Claim } from '../subset/verdict.ts';
import { plainCurve } from './curve.ts';
import type { Curve, Group, Point } from './curve-types.ts';
import { G1_BYTES, G2_BYTES, readPoint } from './points.ts';
import { PROOF_BYTES, type ProofVerifier, type ProvedClaim } from './prover.ts';
import { hashOf, type KeyNames, withDeltas } from './table-keys/key-chain.ts';

/** Verifying keys in the adjudicator's layout, by circuit. */
export type VerifyingKeys = Readonly<Record<string, Uint8Array>>;

/** A point of G2 made ready for Miller loops; undefined at infinity. */
type Lines = Uint8Array | undefined;

interface PreparedKey {
  readonly alpha: Point;
  readonly beta: Lines;
  readonly gamma: Lines;
  readonly delta: Lines;
  /** The Miller loop of alpha and beta. */
  readonly alphaBeta: Uint8Array;
  /** The points of 1 and of each signal. */
  readonly signals: readonly Point[];
}

interface WellFormed {
  readonly key: PreparedKey;
  readonly signals: readonly bigint[];
  readonly a: Point;
  readonly b: Point;
  readonly c: Point;
}

const SIGNALS_AT = G1_BYTES + 3 * G2_BYTES;
/** Enough to spread a batch's fixed cost thin, and few enough that finding a false proof stays quick. */
const BATCH_SIZE = 64;

function linesOf(curve: Curve, point: Point): Lines {
  return curve.G2.isZero(point) ? undefined : curve.prepareG2(curve.G2.toJacobian(point));
}

function millerLoop(curve: Curve, point: Point, lines: Lines): Uint8Array {
  if (!lines || curve.G1.isZero(point)) return curve.Gt.one;
  return curve.millerLoop(curve.prepareG1(curve.G1.toJacobian(point)), lines);
}

function prepareKey(curve: Curve, circuit: string, bytes: Uint8Array): PreparedKey {
  const count = (bytes.length - SIGNALS_AT) / G1_BYTES;
  const read = (group: Group, at: number): Point => {
    const point = Number.isInteger(count) && count > 0 && readPoint(curve, group, bytes, at);
    if (!point) throw new Error(`The verifying key of ${circuit} is damaged; build the game again.`);
    return point;
  };
  const alpha = read(curve.G1, 0);
  const [beta, gamma, delta] = [0, 1, 2].map((index) =>
    linesOf(curve, read(curve.G2, G1_BYTES + index * G2_BYTES)),
  );
  const signals = Array.from({ length: count }, (_, index) => read(curve.G1, SIGNALS_AT + index * G1_BYTES));
  return { alpha, beta, gamma, delta, alphaBeta: millerLoop(curve, alpha, beta), signals };
}

function readProof(curve: Curve, key: PreparedKey, { claim, proof }: ProvedClaim): WellFormed | undefined {
  const { G1, G2 } = curve;
  const { signals } = claim;
  if (proof.length !== PROOF_BYTES || signals.length + 1 !== key.signals.length) return undefined;
  if (signals.some((signal) => signal < 0n || signal >= FIELD_MODULUS)) return undefined;
  const a = readPoint(curve, G1, proof, 0);
  const b = readPoint(curve, G2, proof, G1_BYTES);
  const c = readPoint(curve, G1, proof, G1_BYTES + G2_BYTES);
  if (!a || !b || !c || G1.isZero(a) || G2.isZero(b) || G1.isZero(c)) return undefined;
  return { key, signals, a, b, c };
}

/**
 * The Miller loops of e(-A, B) e(alpha, beta) e(X, gamma) e(C, delta) for proofs of one key, each to the power
 * of its weight. All proofs share the last three loops.
 */
function weightedLoops(
  curve: Curve,
  key: PreparedKey,
  proofs: WellFormed[],
  weigh: () => bigint,
): Uint8Array {
  const { G1, Gt } = curve;
  const scalars = key.signals.map(() => 0n);
  let sumC = G1.zero;
  let product = Gt.one;
  for (const { signals, a, b, c } of proofs) {
    const weight = weigh();
    for (const [index, signal] of [1n, ...signals].entries()) scalars[index] += weight * signal;
    sumC = G1.add(sumC, G1.timesScalar(c, weight));
    product = Gt.mul(product, millerLoop(curve, G1.neg(G1.timesScalar(a, weight)), linesOf(curve, b)));
  }
  const times = (point: Point, scalar: bigint): Point => G1.timesScalar(point, scalar % FIELD_MODULUS);
  const sumX = key.signals.reduce((sum, point, index) => G1.add(sum, times(point, scalars[index])), G1.zero);
  return [
    scalars[0] === 1n ? key.alphaBeta : millerLoop(curve, times(key.alpha, scalars[0]), key.beta),
    millerLoop(curve, sumX, key.gamma),
    millerLoop(curve, sumC, key.delta),
  ].reduce((all, loop) => Gt.mul(all, loop), product);
}

/** Random 128-bit weights keep false proofs from cancelling each other. A lone proof needs none. */
function allHold(curve: Curve, proofs: WellFormed[]): boolean {
  const weigh = (): bigint => (proofs.length === 1 ? 1n : (secureEntropy() >> 128n) + 1n);
  let product = curve.Gt.one;
  for (const key of new Set(proofs.map((proof) => proof.key))) {
    const ofKey = proofs.filter((proof) => proof.key === key);
    product = curve.Gt.mul(product, weightedLoops(curve, key, ofKey, weigh));
  }
  return curve.Gt.eq(curve.finalExponentiation(product), curve.Gt.one);
}

/** `keys` are in the order of the game's circuits. */
export function keysNamed(keys: VerifyingKeys, { deltas, keyHashes }: KeyNames): VerifyingKeys {
  const built = Object.values(keys).map((key) => `0x${bytesToHex(key)}` as const);
  const named = withDeltas(built, deltas).map((key) => hexToBytes(key.slice(2)));
  if (`${named.map(hashOf)}` !== `${keyHashes}`.toLowerCase())
    throw new Error("The terms name keys that are not for this build's circuits; update the game.");
  return Object.fromEntries(Object.keys(keys).map((circuit, index) => [circuit, named[index]]));
}

/** A verifier for one game's circuits. It starts no thread. */
export async function createVerifier(keys: VerifyingKeys, given?: Curve): Promise<ProofVerifier> {
  const curve = given ?? (await plainCurve());
  const prepared = new Map(Object.entries(keys).map(([name, key]) => [name, prepareKey(curve, name, key)]));

  function holds(batch: readonly ProvedClaim[]): boolean {
    const proofs = batch.map((proven) => {
      const key = prepared.get(proven.claim.circuit);
      return key && readProof(curve, key, proven);
    });
    return proofs.every((proof) => proof !== undefined) && allHold(curve, proofs);
  }

  return {
    verify: async (claim: Claim, proof: Uint8Array): Promise<boolean> => holds([{ claim, proof }]),
    async verifyBatch(batch: readonly ProvedClaim[]): Promise<number> {
      for (let start = 0; start < batch.length; start += BATCH_SIZE) {
        const part = batch.slice(start, start + BATCH_SIZE);
        if (!holds(part)) return start + part.findIndex((proven) => !holds([proven]));
      }
      return -1;
    },
    withKeys: async (names: KeyNames): Promise<ProofVerifier> =>
      createVerifier(keysNamed(keys, names), curve),
  };
}
