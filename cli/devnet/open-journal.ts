import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { syncFolder } from '../../channel/frames.ts';
import { quantity } from './call-rpc.ts';
import { dumpAccounts, minedBlock, startDevnetAnvil, waitingTransactions } from './devnet-anvil.ts';
import { JOURNAL_FILE, Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { readMark } from './mark.ts';
import { isVersion1, restoreVersion1, SNAPSHOT_FILE, type WholeChain } from './version-1.ts';

/** Opens a folder's journal, making or converting it first if need be. `time` is where its clock stopped. */
export async function openJournal(folder: string): Promise<{ journal: Journal; time: number }> {
  const path = join(folder, JOURNAL_FILE);
  const chain = await chainToCopy(path);
  if (chain) {
    await copyChain(chain, `${path}.new`).finally(chain.anvil.stop);
    if (existsSync(path)) await copyFile(path, `${path}.v1`);
    await rename(`${path}.new`, path);
    syncFolder(dirname(path));
    await rm(join(folder, SNAPSHOT_FILE), { force: true });
  }
  const mark = chain ? undefined : readMark(folder);
  const journal = Journal.open(path, mark);
  return { journal, time: chain?.time ?? (mark?.id === journal.id ? mark.time : 0) };
}

async function chainToCopy(path: string): Promise<WholeChain | undefined> {
  if (existsSync(path)) return (await isVersion1(path)) ? restoreVersion1(path) : undefined;
  const anvil = await startDevnetAnvil([]);
  return { id: randomBytes(16).toString('hex'), anvil, time: Math.floor(Date.now() / 1000) };
}

async function copyChain({ id, anvil }: WholeChain, path: string): Promise<void> {
  const journal = Journal.create(path, id);
  try {
    const ledger = new Ledger(journal);
    const head = Number(await anvil.call('eth_blockNumber'));
    for (let number = 0; number <= head; number++) ledger.add(await minedBlock(anvil, quantity(number)));
    ledger.checkpoint(await dumpAccounts(anvil), await waitingTransactions(anvil));
    await journal.flush();
  } finally {
    journal.close();
  }
}
