import { getPublicKey, hashes, Point, sign, verify } from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { hexToBytes } from '@noble/hashes/utils.js';
import type { Terms } from '../terms.ts';

hashes.sha512 = sha512;

export type Awaitable<T> = T | Promise<T>;

export interface Signer {
  readonly publicKey: Uint8Array;
  sign(digest: Uint8Array): Awaitable<Uint8Array>;
}

export type SignatureCheck = (digest: Uint8Array, signature: Uint8Array) => Awaitable<boolean>;

/** An implementation of ed25519. For a sound key, each accepts exactly what the adjudicator accepts. */
export interface Ed25519 {
  signer(secretKey: Uint8Array): Awaitable<Signer>;
  verifier(publicKey: Uint8Array): Awaitable<SignatureCheck>;
}

/** The adjudicator's rule: canonical encodings, and the cofactored equation. */
export function verifyCofactored(publicKey: Uint8Array, digest: Uint8Array, signature: Uint8Array): boolean {
  return signature.length === 64 && verify(signature, digest, publicKey, { zip215: false });
}

export const portableEd25519: Ed25519 = {
  signer: (secretKey) => ({ publicKey: getPublicKey(secretKey), sign: (digest) => sign(digest, secretKey) }),
  verifier: (publicKey) => (digest, signature) => verifyCofactored(publicKey, digest, signature),
};

/** Whether a key is a canonical point that is not of small order. */
export function isSoundKey(publicKey: Uint8Array): boolean {
  try {
    return !Point.fromBytes(publicKey, false).isSmallOrder();
  } catch {
    return false;
  }
}

export function signatureChecks(ed25519: Ed25519, { seats }: Terms): Promise<SignatureCheck[]> {
  return Promise.all(seats.map(({ key }) => ed25519.verifier(hexToBytes(key.slice(2)))));
}
