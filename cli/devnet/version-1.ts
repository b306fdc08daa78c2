import { createHash } from 'node:crypto';
import { open, readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Anvil } from './anvil.ts';
import { askRpc } from './call-rpc.ts';
import { damaged } from './damaged.ts';
import { startDevnetAnvil } from './devnet-anvil.ts';
import type { Block } from './records.ts';

export const SNAPSHOT_FILE = 'devnet.snapshot';

/** Format 1 has a line for its header and for each of these: a checksum, then JSON. */
type Entry =
  | { kind: 'block'; time: number; hash: string; transaction?: string; skipped?: number }
  | { kind: 'fund'; address: string; wei: string }
  /** Anvil went on from a dump of its state. That changes what BLOCKHASH gives, so a replay must do the same. */
  | { kind: 'reload' };

interface Snapshot {
  devnetId: string;
  /** How many entries it stands for. */
  entries: number;
  state: string;
}

/** A whole chain, held by an anvil that the caller must stop. */
export interface WholeChain {
  id: string;
  anvil: Anvil;
  time: number;
}

export async function isVersion1(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(32)).finally(() => file.close());
  return /^[0-9a-f]{8} \{"version":1,/.test(`${buffer}`);
}

/** Brings back the chain of a journal in format 1, and changes no file. */
export async function restoreVersion1(path: string): Promise<WholeChain> {
  const folder = dirname(path);
  const [header, ...entries] = await readLines(path);
  const stored: Snapshot | undefined = await readFile(join(folder, SNAPSHOT_FILE), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const snapshot = stored?.devnetId === header.id ? stored : undefined;
  if (snapshot && snapshot.entries > entries.length) throw damaged(folder, 'its journal has lost its end');

  const start = (): Promise<Anvil> => startDevnetAnvil(['--timestamp', `${header.genesisTime}`]);
  const anvil = (snapshot && (await replay(start, entries, snapshot))) ?? (await replay(start, entries));
  if (!anvil) throw damaged(folder, 'its journal no longer gives the same blocks');
  // Its clock was the wall's plus all that was skipped, and the last write is the last sign that it ran.
  const skipped = entries.reduce((sum, entry) => sum + ((entry.kind === 'block' && entry.skipped) || 0), 0);
  return { id: header.id, anvil, time: Math.floor((await stat(path)).mtimeMs / 1000) + skipped };
}

async function readLines(path: string): Promise<[{ id: string; genesisTime: number }, ...Entry[]]> {
  // A crash can leave half a line at the end. Nobody was told of that entry, so it is dropped.
  const lines = (await readFile(path, 'utf8')).split('\n').slice(0, -1);
  if (lines.length === 0) throw damaged(dirname(path), 'its journal has no header');
  const [header, ...entries] = lines.map((line, index) => {
    const json = line.slice(9);
    if (line.slice(0, 8) !== createHash('sha256').update(json).digest('hex').slice(0, 8))
      throw damaged(dirname(path), `line ${index + 1} of its journal fails its checksum`);
    return JSON.parse(json);
  });
  return [header, ...entries];
}

async function replay(
  start: () => Promise<Anvil>,
  entries: Entry[],
  snapshot?: Snapshot,
): Promise<Anvil | undefined> {
  let anvil = await start();
  try {
    if (snapshot) await anvil.call('anvil_loadState', snapshot.state);
    for (const entry of entries.slice(snapshot?.entries)) {
      if (entry.kind === 'reload') {
        const state = await anvil.call('anvil_dumpState');
        await anvil.stop();
        anvil = await start();
        await anvil.call('anvil_loadState', state);
      } else if (entry.kind === 'fund') await anvil.call('anvil_addBalance', entry.address, entry.wei);
      else {
        if (entry.transaction) await askRpc(anvil.url, 'eth_sendRawTransaction', [entry.transaction]);
        await anvil.call('evm_mine', entry.time);
      }
    }
    const last = entries.findLast((entry) => entry.kind === 'block');
    const { hash } = await anvil.call<Block>('eth_getBlockByNumber', 'latest', false);
    if (!last || last.hash === hash) return anvil;
  } catch {
    // A damaged snapshot, or a journal that anvil refuses.
  }
  await anvil.stop();
  return undefined;
}
