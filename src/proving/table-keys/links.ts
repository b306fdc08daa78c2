// One contribution to one circuit's key, with its proof of knowledge, exactly as snarkjs makes and checks it.
import { blake2b } from '@noble/hashes/blake2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { ChaCha } from 'ffjavascript';
import { secureEntropy } from '../../engine/random.ts';
import { FIELD_MODULUS } from '../../subset/field.ts';
import type { Curve, Point } from '../curve-types.ts';
import { readPoint, writePoint } from '../points.ts';
import { LINK } from './key-chain.ts';
import type { KeyParts } from './proving-key.ts';

export type Link = Record<Exclude<keyof typeof LINK, 'bytes'>, Point>;

/** From 1 to the group's order less 1. Twice the bits leave no bias. */
function randomScalar(): bigint {
  return (((secureEntropy() << 256n) | secureEntropy()) % (FIELD_MODULUS - 1n)) + 1n;
}

/** It covers all earlier contributions, so that a link holds in one place of one chain only. */
function challengeHash(history: Uint8Array, sAndSx: Uint8Array): Uint8Array {
  return blake2b(concatBytes(history, sAndSx));
}

/** A point of G2 whose logarithm nobody knows. */
function challengeOf({ G2 }: Curve, history: Uint8Array, sAndSx: Uint8Array): Point {
  const hash = new DataView(challengeHash(history, sAndSx).buffer);
  return G2.fromRng(new ChaCha(Array.from({ length: 8 }, (_, word) => hash.getUint32(4 * word))));
}

const sAndSxIn = (link: Uint8Array): Uint8Array => link.subarray(LINK.s, LINK.challengeX);

export function historyAfter(history: Uint8Array, link: Uint8Array): Uint8Array {
  return concatBytes(history, link.subarray(0, LINK.delta2), challengeHash(history, sAndSxIn(link)));
}

/** Whether one factor takes `a` to `ax` in G1, and `b` to `bx` in G2. Infinity has every ratio, and so fails. */
export function haveSameRatio(curve: Curve, [a, ax]: Point[], [b, bx]: Point[]): boolean {
  const { G1, G2, Gt } = curve;
  if (G1.isZero(a) || G1.isZero(ax) || G2.isZero(b) || G2.isZero(bx)) return false;
  const loop = (first: Point, second: Point): Uint8Array =>
    curve.millerLoop(curve.prepareG1(G1.toJacobian(first)), curve.prepareG2(G2.toJacobian(second)));
  return Gt.eq(curve.finalExponentiation(Gt.mul(loop(a, bx), loop(G1.neg(ax), b))), Gt.one);
}

/** Undefined if a point is off its curve, or outside its subgroup. */
export function readLink(curve: Curve, bytes: Uint8Array): Link | undefined {
  const [delta1, s, sx] = [LINK.delta1, LINK.s, LINK.sx].map((at) => readPoint(curve, curve.G1, bytes, at));
  const [challengeX, delta2] = [LINK.challengeX, LINK.delta2].map((at) =>
    readPoint(curve, curve.G2, bytes, at),
  );
  return delta1 && s && sx && challengeX && delta2 && { delta1, s, sx, challengeX, delta2 };
}

/** Whether its maker knew a secret that takes the delta `before` to the link's, in both groups. */
export function follows(curve: Curve, link: Link, before: Point, history: Uint8Array): boolean {
  const { G1, G2 } = curve;
  const { delta1, s, sx, challengeX, delta2 } = link;
  const challenge = challengeOf(curve, history, concatBytes(writePoint(G1, s), writePoint(G1, sx)));
  return (
    haveSameRatio(curve, [s, sx], [challenge, challengeX]) &&
    haveSameRatio(curve, [before, delta1], [challenge, challengeX]) &&
    haveSameRatio(curve, [G1.g, delta1], [G2.g, delta2])
  );
}

/** The secret is drawn here, and is in nothing that is returned. */
export async function makeLink(
  curve: Curve,
  before: KeyParts,
  history: Uint8Array,
): Promise<{ link: Uint8Array; queries: Uint8Array }> {
  const { G1, G2, Fr } = curve;
  const secret = randomScalar();
  const scaling = G1.batchApplyKey(before.queries, Fr.inv(Fr.e(secret)), Fr.e(1n));
  const s = G1.timesScalar(G1.g, randomScalar());
  const sAndSx = concatBytes(writePoint(G1, s), writePoint(G1, G1.timesScalar(s, secret)));
  const link = concatBytes(
    writePoint(G1, G1.timesScalar(before.delta1, secret)),
    sAndSx,
    writePoint(G2, G2.timesScalar(challengeOf(curve, history, sAndSx), secret)),
    writePoint(G2, G2.timesScalar(before.delta2, secret)),
  );
  return { link, queries: await scaling };
}
