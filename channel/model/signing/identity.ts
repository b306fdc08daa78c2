import { secp256k1 } from '@noble/curves/secp256k1.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Hex } from 'viem';
import type { SeatTerms } from '../terms.ts';
import { addressOf } from './account-signature.ts';
import type { Ed25519 } from './ed25519.ts';

/** A seat's two private keys. They are fresh for each game. */
export interface Identity {
  readonly key: Uint8Array;
  readonly account: Hex;
}

export function createIdentity(): Identity {
  return {
    key: crypto.getRandomValues(new Uint8Array(32)),
    account: `0x${bytesToHex(secp256k1.utils.randomSecretKey())}`,
  };
}

export async function publicIdentity(
  ed25519: Ed25519,
  identity: Identity,
): Promise<Pick<SeatTerms, 'key' | 'account'>> {
  const { publicKey } = await ed25519.signer(identity.key);
  return { key: `0x${bytesToHex(publicKey)}`, account: addressOf(identity.account) };
}
