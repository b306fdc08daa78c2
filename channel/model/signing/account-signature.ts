import { secp256k1 } from '@noble/curves/secp256k1.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import type { Address, Hex } from 'viem';

const FIRST_V = 27;

function addressOfPoint(uncompressed: Uint8Array): Address {
  return `0x${bytesToHex(keccak_256(uncompressed.subarray(1)).subarray(12))}`;
}

/** In lower case. */
export function addressOf(privateKey: Hex): Address {
  return addressOfPoint(secp256k1.getPublicKey(hexToBytes(privateKey.slice(2)), false));
}

/** r, s and v, as `ecrecover` takes them. The same key and digest always give the same bytes. */
export function signWithAccount(privateKey: Hex, digest: Uint8Array): Uint8Array {
  const signed = secp256k1.sign(digest, hexToBytes(privateKey.slice(2)), {
    prehash: false,
    format: 'recovered',
  });
  return concatBytes(signed.subarray(1), Uint8Array.of(FIRST_V + signed[0]));
}

/** Accepts exactly what the adjudicator accepts: 65 bytes, a low s, and a v of 27 or 28. */
export function isAccountSignature(account: Address, digest: Uint8Array, signature: Uint8Array): boolean {
  const recovery = signature[64] - FIRST_V;
  if (signature.length !== 65 || (recovery !== 0 && recovery !== 1)) return false;
  try {
    const parsed = secp256k1.Signature.fromBytes(signature.subarray(0, 64), 'compact');
    if (parsed.hasHighS()) return false;
    const signer = parsed.addRecoveryBit(recovery).recoverPublicKey(digest);
    return addressOfPoint(signer.toBytes(false)) === account.toLowerCase();
  } catch {
    // r or s is out of range, or r is the x of no point.
    return false;
  }
}
