import { type Hex, hexToBytes } from 'viem';
import { derive } from '../../model/derive.ts';
import { channelId } from '../../model/digests.ts';
import type { Ed25519 } from '../../model/signing/ed25519.ts';
import type { Start, StartedRecord } from '../../model/table-record.ts';
import type { Terms } from '../../model/terms.ts';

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
export function holdersOf({ start, meeting, held }: StartedRecord): Hex[] {
  const hostKey = meeting?.hostKey ?? held[0].entry.key;
  return start.terms.seats.map(({ key }, seat) => (start.heldByHost[seat] ? hostKey : key));
}
