import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';

const KeyRecord = v.object({
  version: v.literal(1),
  /** For each circuit: the SHA-256 of its constraints and of its key, and the BLAKE2b-512 of its phase 1. */
  circuits: v.record(v.string(), v.object({ r1cs: v.string(), zkey: v.string(), ptau: v.string() })),
});

/** What a game's keys were made for. It lets a build see stale keys without the phase 1 file. */
export type KeyRecord = v.InferOutput<typeof KeyRecord>;

export function keyRecordFile(gameFolder: string): string {
  return join(gameFolder, 'keys', 'ceremony.json');
}

export function keyFile(gameFolder: string, circuit: string): string {
  return join(gameFolder, 'keys', `${circuit}.zkey`);
}

export function fingerprint(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The record is empty for a game that has no keys yet. */
export async function readKeyRecord(gameFolder: string): Promise<KeyRecord> {
  const file = keyRecordFile(gameFolder);
  if (!existsSync(file)) return { version: 1, circuits: {} };
  try {
    return v.parse(KeyRecord, JSON.parse(await readFile(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${file} is damaged, or from a later version; restore it, or upgrade.`, { cause });
  }
}
