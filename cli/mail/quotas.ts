import type { MailRefusal } from '../../channel/relay.ts';
import type { Disk } from './mail-store.ts';

export interface Quotas {
  slotsPerClient: number;
  bytesPerClient: number;
  totalBytes: number;
}

export const QUOTAS: Quotas = {
  slotsPerClient: 10_000,
  bytesPerClient: 256 * 1024 * 1024,
  totalBytes: 8 * 1024 * 1024 * 1024,
};

/** What would be in use after a write. */
export interface Usage {
  /** Absent for a client that has no quota. */
  client?: { slots: number; bytes: number };
  totalBytes: number;
  disk?: Disk;
}

/** What a write adds: a room's first slot, a further slot or a large body, or a few bytes to a slot that is there. */
export type Growth = 'room' | 'slot' | 'bytes';

/** A game's moves fit in this, and only a backlog of notes does not. */
export const SMALL_BODY_BYTES = 16 * 1024;

/** New rooms stop short of each quota, so that the games that have begun can still write their first slots. */
const SHARE_OF_QUOTA: Record<Growth, number> = { room: 7 / 8, slot: 1, bytes: Number.POSITIVE_INFINITY };

/** The devnet stops the server when its disk fills, so mail leaves it this many reserves. */
const RESERVES_LEFT: Record<Growth, number> = { room: 3, slot: 2, bytes: 1 };
const RESERVE_BYTES = 64 * 1024 * 1024;
const RESERVES_IN_SMALL_DISK = 32;

/** A slot also takes space for its key, signature and date, so an empty one is not free. */
export function chargedBytes(bodyBytes: number): number {
  return bodyBytes + 256;
}

export function checkQuotas(growth: Growth, usage: Usage, quotas: Quotas): MailRefusal | undefined {
  const { client, totalBytes, disk } = usage;
  const exceeds = (used: number, quota: number): boolean => used > quota * SHARE_OF_QUOTA[growth];
  if (client && exceeds(client.slots, quotas.slotsPerClient)) return 'quota';
  if (client && exceeds(client.bytes, quotas.bytesPerClient)) return 'quota';
  if (exceeds(totalBytes, quotas.totalBytes)) return 'full';
  if (!disk) return undefined;
  const reserve = Math.min(RESERVE_BYTES, disk.size / RESERVES_IN_SMALL_DISK);
  return disk.free < reserve * RESERVES_LEFT[growth] ? 'full' : undefined;
}
