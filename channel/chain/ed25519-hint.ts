import { bytesToNumberLE, concatBytes, numberToBytesBE } from '@noble/curves/utils.js';
import { Point } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';

const GROUP_ORDER = Point.CURVE().n;
const SHORT_SCALAR_LIMIT = 1n << 128n;

/**
 * The 160 bytes that `Ed25519.sol` takes for a signature: the signature, the x coordinates of the key and of
 * R, and a multiplier. The contract checks all three, so anyone can make the hint, for anyone's signature.
 * Throws if the key or R is no point of the curve; such a signature verifies nowhere.
 */
export function withEd25519Hint(key: Uint8Array, message: Uint8Array, signature: Uint8Array): Uint8Array {
  if (signature.length !== 64) throw new Error(`An ed25519 signature has 64 bytes, not ${signature.length}.`);
  const r = signature.subarray(0, 32);
  const challenge = bytesToNumberLE(sha512(concatBytes(r, key, message))) % GROUP_ORDER;
  const hint = [xOf(key, 'key'), xOf(r, "signature's R"), shortMultiplier(challenge)];
  return concatBytes(signature, ...hint.map((word) => numberToBytesBE(word, 32)));
}

function xOf(encoding: Uint8Array, name: string): bigint {
  try {
    return Point.fromBytes(encoding).x;
  } catch (cause) {
    throw new Error(`The ${name} is not a canonical ed25519 point. Verify a signature before sending it.`, {
      cause,
    });
  }
}

/**
 * A v above zero such that both v and ±v·challenge mod L fit 128 bits. Euclid's algorithm keeps
 * remainder ≡ ±v·challenge and v·(the remainder before) ≤ L, so the first short remainder has a short v.
 */
function shortMultiplier(challenge: bigint): bigint {
  let [previous, remainder] = [GROUP_ORDER, challenge];
  let [previousV, v] = [0n, 1n];
  while (remainder >= SHORT_SCALAR_LIMIT) {
    [previousV, v] = [v, previousV + (previous / remainder) * v];
    [previous, remainder] = [remainder, previous % remainder];
  }
  return v;
}
