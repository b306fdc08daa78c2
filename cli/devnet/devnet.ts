import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { describeError, errorCode, InputError } from '../errors.ts';
import { tryLock } from '../lock.ts';
import { type Anvil, startAnvil } from './anvil.ts';
import { askRpc, type RpcOutcome } from './call-rpc.ts';
import type { ChainNode } from './chain-node.ts';
import { damagedJournal, forgetfulJournal, type Journal, type JournalEntry, openJournal } from './journal.ts';

/** A chain on anvil that mines each transaction at once, and shows nothing that is not yet in its journal. */
export interface Devnet extends ChainNode {
  id: string;
  /** Anvil itself, for reading. It mines only what comes through `ask`. */
  anvilUrl: string;
  /** Adds ether to an account, and returns its balance. */
  fund(address: string, wei: bigint): Promise<bigint>;
  /** Moves the clock forward and mines a block at the new time. */
  advanceTime(seconds: number): Promise<void>;
  /** Resolves if the devnet breaks while it runs. It answers nothing after that. */
  failure: Promise<Error>;
  stop(): Promise<void>;
}

interface Block {
  hash: string;
  timestamp: string;
}

const CHAIN_ID = 31337;
const JOURNAL_FILE = 'devnet.journal';

/** Starts the devnet kept in a folder or, with no folder, one that is lost when it stops. */
export async function startDevnet(dataFolder?: string): Promise<Devnet> {
  if (dataFolder === undefined) return runDevnet(forgetfulJournal(), JOURNAL_FILE);
  try {
    await mkdir(dataFolder, { recursive: true });
    return await startStoredDevnet(await realpath(dataFolder));
  } catch (cause) {
    if (!errorCode(cause)) throw cause;
    const message = `The devnet can't be kept in ${dataFolder} (${describeError(cause)}). Name another folder with --data.`;
    throw new InputError(message, { cause });
  }
}

async function startStoredDevnet(folder: string): Promise<Devnet> {
  const release = await tryLock(folder);
  if (!release) {
    throw new InputError(`Another server is using ${folder}. Stop it, or name another folder with --data.`);
  }
  try {
    const path = join(folder, JOURNAL_FILE);
    const journal = await openJournal(path);
    return await runDevnet({ ...journal, close: () => journal.close().finally(release) }, path);
  } catch (error) {
    release();
    throw error;
  }
}

async function runDevnet(journal: Journal, path: string): Promise<Devnet> {
  let anvil: Anvil | undefined;
  try {
    // With no accounts, anvil holds no key and its well-known ones own nothing. The fork is fixed, so that
    // a journal gives the same blocks under a newer anvil.
    const args = ['--accounts', '0', '--no-mining', '--hardfork', 'osaka', '--chain-id', String(CHAIN_ID)];
    anvil = await startAnvil({ args: [...args, '--timestamp', String(journal.header.genesisTime)] });
    if (!(await replay(anvil, journal)))
      throw damagedJournal(path, 'its journal no longer gives the same blocks');
    return journalled(anvil, journal);
  } catch (error) {
    await anvil?.stop();
    await journal.close();
    throw error;
  }
}

/** Rebuilds the chain, and says whether it ends in the recorded block, whose hash covers all before it. */
async function replay(anvil: Anvil, { entries }: Journal): Promise<boolean> {
  let lastHash: string | undefined;
  let skipped = 0;
  for (const entry of entries) {
    if (entry.kind === 'fund') {
      await anvil.call('anvil_addBalance', entry.address, entry.wei);
      continue;
    }
    if (entry.transaction) await askRpc(anvil.url, 'eth_sendRawTransaction', [entry.transaction]);
    await anvil.call('evm_mine', entry.time);
    lastHash = entry.hash;
    skipped += entry.skipped ?? 0;
  }
  const latest = await latestBlock(anvil);
  await anvil.call(
    'evm_setTime',
    Math.max(Math.floor(Date.now() / 1000) + skipped, Number(latest.timestamp)),
  );
  return lastHash === undefined || lastHash === latest.hash;
}

function latestBlock(anvil: Anvil): Promise<Block> {
  return anvil.call('eth_getBlockByNumber', 'latest', false);
}

function journalled(anvil: Anvil, journal: Journal): Devnet {
  let queue: Promise<unknown> = Promise.resolve();
  let writing: Promise<unknown> = queue;
  let ended: Error | undefined;
  let reportFailure: (error: Error) => void;
  const failure = new Promise<Error>((resolve) => {
    reportFailure = resolve;
  });

  function fail(reason: string): void {
    if (ended) return;
    ended = new InputError(
      `The devnet stopped: ${reason}. All that it answered is kept; start the server again.`,
    );
    reportFailure(ended);
  }
  anvil.exited.then(() => fail('anvil ended'));

  /** Runs changes one at a time. One that fails halfway leaves anvil ahead of the journal, so it ends the devnet. */
  function write<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = queue.then(() => {
      if (ended) throw ended;
      const running = change().catch((error) => {
        fail(describeError(error));
        throw ended;
      });
      writing = running.catch(() => {});
      return running;
    });
    queue = result.catch(() => {});
    return result;
  }

  async function mine(cause: { transaction: string } | { skipped: number }): Promise<void> {
    await anvil.call('evm_mine');
    const { hash, timestamp } = await latestBlock(anvil);
    await journal.append({ kind: 'block', time: Number(timestamp), hash, ...cause });
  }

  async function send(transaction: string): Promise<RpcOutcome> {
    const outcome = await askRpc(anvil.url, 'eth_sendRawTransaction', [transaction]);
    if ('result' in outcome) await mine({ transaction });
    return outcome;
  }

  return {
    id: journal.header.id,
    chainId: CHAIN_ID,
    anvilUrl: anvil.url,
    failure,
    async ask(method: string, params: unknown[]): Promise<RpcOutcome> {
      if (method === 'eth_sendRawTransaction') return write(() => send(String(params[0])));
      const outcome = await askRpc(anvil.url, method, params);
      // The answer may already show the block being written.
      await writing;
      if (ended) throw ended;
      return outcome;
    },
    fund: (address, wei) =>
      write(async () => {
        const entry: JournalEntry = { kind: 'fund', address, wei: `0x${wei.toString(16)}` };
        await anvil.call('anvil_addBalance', address, entry.wei);
        await journal.append(entry);
        return BigInt(await anvil.call<string>('eth_getBalance', address, 'latest'));
      }),
    advanceTime: (seconds) =>
      write(async () => {
        const skipped = Math.ceil(seconds);
        await anvil.call('evm_increaseTime', skipped);
        await mine({ skipped });
      }),
    async stop(): Promise<void> {
      ended ??= new Error('The devnet is stopped.');
      await queue;
      await anvil.stop();
      await journal.close();
    },
  };
}
