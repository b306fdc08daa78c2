import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';

/** SHA-256 of a purpose and of parts under 256 bytes, each with its length, so that no two uses collide. */
export function derive(purpose: string, ...parts: Uint8Array[]): Uint8Array {
  const hash = sha256.create();
  for (const part of [utf8ToBytes(`Countersign ${purpose} 1`), ...parts]) {
    hash.update(Uint8Array.of(part.length)).update(part);
  }
  return hash.digest();
}
