const LONGEST_KEPT = 256;
const byLength: Uint8Array[] = [];

/**
 * Zeroed bytes to fill and hash at once: the next call may return the same ones. An array of over 64 bytes
 * lives outside the heap, and making one takes about as long as hashing it.
 */
export function scratchBytes(length: number): Uint8Array {
  if (length > LONGEST_KEPT) return new Uint8Array(length);
  byLength[length] ??= new Uint8Array(length);
  return byLength[length].fill(0);
}
