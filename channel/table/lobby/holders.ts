import { type Hex, hexToBytes } from 'viem';
import { channelId } from '../../model/digests.ts';
import type { Ed25519 } from '../../model/signing/ed25519.ts';
import type { Start } from '../../model/table-record.ts';
import type { Terms } from '../../model/terms.ts';
import { derive } from '../../network/derive.ts';

/** A seat signs this to say that the client known by `hostKey` speaks for it. */
export function heldByDigest(terms: Terms, hostKey: Hex): Uint8Array {
  return derive('held by', channelId(terms), hexToBytes(hostKey));
}

/** Whether each seat that the host claims to hold has said so. The host's own needs no signature. */
export async function areHoldersProved(
  { terms, heldByHost }: Start,
  hostKey: Hex,
  ed25519: Ed25519,
): Promise<boolean> {
  for (const [seat, { key }] of terms.seats.entries()) {
    const signature = heldByHost[seat];
    if (!signature) continue;
    const verify = await ed25519.verifier(hexToBytes(key));
    if (!(await verify(heldByDigest(terms, hostKey), signature))) return false;
  }
  return true;
}

/** By seat, the key that names its client in the room. */
export function holdersOf({ terms, heldByHost }: Start, hostKey: Hex): Hex[] {
  return terms.seats.map(({ key }, seat) => (heldByHost[seat] ? hostKey : key));
}
