// A table's keys as they travel and are stored. Nothing here needs the curve.
import { equalBytes } from '@noble/curves/utils.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { G1_BYTES, G2_BYTES } from '../points.ts';

type Hex = `0x${string}`;

/** All that some phase 2 contributions change in the build's keys. It holds no secret. */
export interface KeyChain {
  /** Oldest first. Each has one link for each of the game's circuits, in their order. */
  readonly contributions: readonly Uint8Array[];
  /** Every circuit's L and H queries after the last contribution, compressed. */
  readonly queries: Uint8Array;
}

/** How terms name a table's keys. A verifying key differs from the build's only in its delta. */
export interface KeyNames {
  readonly deltas: readonly Hex[];
  readonly keyHashes: readonly Hex[];
}

/** Where each point of a link starts. With the secret x: a random s, s·x, and x times a challenge, then the new delta. */
export const LINK = {
  delta1: 0,
  s: G1_BYTES,
  sx: 2 * G1_BYTES,
  challengeX: 3 * G1_BYTES,
  delta2: 3 * G1_BYTES + G2_BYTES,
  bytes: 3 * G1_BYTES + 2 * G2_BYTES,
} as const;

/** In a verifying key, delta follows alpha, beta and gamma. */
const DELTA_AT = G1_BYTES + 2 * G2_BYTES;

export function linkOf(contribution: Uint8Array, circuit: number): Uint8Array {
  return contribution.subarray(circuit * LINK.bytes, (circuit + 1) * LINK.bytes);
}

export function hashOf(bytes: Uint8Array): Hex {
  return `0x${bytesToHex(keccak_256(bytes))}`;
}

/** By circuit, after the last contribution. */
export function deltasOf({ contributions }: KeyChain): Hex[] {
  const last = contributions.at(-1) ?? new Uint8Array();
  return Array.from(
    { length: Math.floor(last.length / LINK.bytes) },
    (_, circuit): Hex => `0x${bytesToHex(linkOf(last, circuit).subarray(LINK.delta2))}`,
  );
}

/** The build's verifying keys as a table has them. With no `deltas`, it uses the build's. */
export function withDeltas(keys: readonly Hex[], deltas: readonly Hex[] = []): Hex[] {
  const [start, end] = [2 + 2 * DELTA_AT, 2 + 2 * (DELTA_AT + G2_BYTES)];
  return keys.map(
    (key, circuit): Hex =>
      circuit < deltas.length ? `0x${key.slice(2, start)}${deltas[circuit].slice(2)}${key.slice(end)}` : key,
  );
}

export function startsWith(whole: readonly Uint8Array[], start: readonly Uint8Array[]): boolean {
  return start.length <= whole.length && start.every((bytes, index) => equalBytes(bytes, whole[index]));
}
