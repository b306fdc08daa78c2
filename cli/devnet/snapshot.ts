import { readFile, rename, writeFile } from 'node:fs/promises';
import type { Anvil } from './anvil.ts';
import type { Journal } from './journal.ts';

/** Anvil's state at a `reload` entry. It only saves time: the journal alone gives the same chain. */
export interface Snapshot {
  version: typeof VERSION;
  devnetId: string;
  /** How many entries it stands for. */
  entries: number;
  /** Gzipped, so anvil notices damage. */
  state: string;
}

const VERSION = 1;

export async function readSnapshot(file: string, devnetId: string): Promise<Snapshot | undefined> {
  const snapshot: Snapshot | undefined = await readFile(file, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  return snapshot?.version === VERSION && snapshot.devnetId === devnetId ? snapshot : undefined;
}

/** Adds a `reload` to a journal that holds `entries`, and saves the state there. Nothing may use anvil after this. */
export async function writeSnapshot(
  file: string,
  anvil: Anvil,
  journal: Journal,
  entries: number,
): Promise<void> {
  // A dump leaves out transactions that still wait to be mined.
  const pool = await anvil.call<{ pending: string; queued: string }>('txpool_status');
  if (Number(pool.pending) + Number(pool.queued) > 0) return;
  const state = await anvil.call<string>('anvil_dumpState');
  await journal.append({ kind: 'reload' });
  const snapshot: Snapshot = { version: VERSION, devnetId: journal.header.id, entries: entries + 1, state };
  await writeFile(`${file}.new`, JSON.stringify(snapshot));
  await rename(`${file}.new`, file);
}
