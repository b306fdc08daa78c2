import { randomInt } from 'node:crypto';
import { type Anvil, startAnvil } from './anvil.ts';
import { askRpc } from './call-rpc.ts';
import type { Journal, JournalEntry } from './journal.ts';
import type { Snapshot } from './snapshot.ts';

export const DEVNET_CHAIN_ID = 31337;

/**
 * With no accounts, anvil holds no key and its well-known ones own nothing. The fork is fixed, so that a
 * journal gives the same blocks under a newer anvil.
 */
const ARGS = ['--accounts', '0', '--no-mining', '--hardfork', 'osaka', '--no-request-size-limit'];

/** Starts anvil on the journal's chain. Returns nothing if the journal does not lead to its recorded blocks. */
export async function restoreChain(
  { header, entries }: Journal,
  snapshot?: Snapshot,
): Promise<Anvil | undefined> {
  if (snapshot && entries[snapshot.entries - 1]?.kind !== 'reload') return undefined;
  const args = [...ARGS, '--chain-id', `${DEVNET_CHAIN_ID}`, '--timestamp', `${header.genesisTime}`];
  let anvil = await startHidden(args);
  try {
    if (snapshot) await anvil.call('anvil_loadState', snapshot.state);
    for (const entry of entries.slice(snapshot?.entries)) {
      if (entry.kind === 'reload') anvil = await reload(anvil, args);
      else if (entry.kind === 'fund') await anvil.call('anvil_addBalance', entry.address, entry.wei);
      else {
        if (entry.transaction) await askRpc(anvil.url, 'eth_sendRawTransaction', [entry.transaction]);
        await anvil.call('evm_mine', entry.time);
      }
    }
    await resumeAtLastBlock(anvil, entries);
    return anvil;
  } catch {
    await anvil.stop();
    return undefined;
  }
}

/**
 * Anvil takes a WebSocket from any website that finds its port. Linux offers millions of loopback addresses,
 * which are too many to search.
 */
function startHidden(args: string[]): Promise<Anvil> {
  const octets = Array.from({ length: 3 }, () => randomInt(1, 255));
  return startAnvil({ args, host: process.platform === 'linux' ? `127.${octets.join('.')}` : undefined });
}

export function latestBlock(anvil: Anvil): Promise<{ hash: string; timestamp: string }> {
  return anvil.call('eth_getBlockByNumber', 'latest', false);
}

async function reload(old: Anvil, args: string[]): Promise<Anvil> {
  const state = await old.call('anvil_dumpState');
  await old.stop();
  const anvil = await startHidden(args);
  await anvil.call('anvil_loadState', state);
  return anvil;
}

/** Checks the last block, whose hash covers all before it, and sets the clock running again. */
async function resumeAtLastBlock(anvil: Anvil, entries: JournalEntry[]): Promise<void> {
  const blocks = entries.filter((entry) => entry.kind === 'block');
  const latest = await latestBlock(anvil);
  if (blocks.length > 0 && blocks.at(-1)?.hash !== latest.hash) throw new Error('The last block differs.');
  const skipped = blocks.reduce((sum, block) => sum + (block.skipped ?? 0), 0);
  await anvil.call(
    'evm_setTime',
    Math.max(Math.floor(Date.now() / 1000) + skipped, Number(latest.timestamp)),
  );
}
