import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { tryLock } from '../files/lock.ts';
import { describeError, errorCode, InputError } from '../terminal/errors.ts';
import type { Anvil } from './anvil.ts';
import { askRpc, type RpcOutcome } from './call-rpc.ts';
import type { ChainNode } from './chain-node.ts';
import { damagedJournal, forgetfulJournal, type Journal, type JournalEntry, openJournal } from './journal.ts';
import { DEVNET_CHAIN_ID, latestBlock, restoreChain } from './restore.ts';
import { readSnapshot, writeSnapshot } from './snapshot.ts';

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

const JOURNAL_FILE = 'devnet.journal';
const SNAPSHOT_FILE = 'devnet.snapshot';
/** Fewer entries than this are replayed about as fast as a snapshot loads. */
const WORTH_A_SNAPSHOT = 50;

/** Starts the devnet kept in a folder or, with no folder, one that is lost when it stops. */
export async function startDevnet(dataFolder?: string): Promise<Devnet> {
  if (dataFolder === undefined) return runDevnet(forgetfulJournal());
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
    const journal = await openJournal(join(folder, JOURNAL_FILE));
    return await runDevnet({ ...journal, close: () => journal.close().finally(release) }, folder);
  } catch (error) {
    release();
    throw error;
  }
}

async function runDevnet(journal: Journal, folder?: string): Promise<Devnet> {
  try {
    const file = folder && join(folder, SNAPSHOT_FILE);
    const snapshot = file ? await readSnapshot(file, journal.header.id) : undefined;
    const resumed = snapshot && (await restoreChain(journal, snapshot));
    const anvil = resumed ?? (await restoreChain(journal));
    if (!anvil)
      throw damagedJournal(join(folder ?? '', JOURNAL_FILE), 'its journal no longer gives the same blocks');

    return journalled(anvil, journal, async (entries) => {
      if (!file || entries - (resumed ? snapshot.entries : 0) < WORTH_A_SNAPSHOT) return;
      // Without a snapshot the next start is only slower.
      await writeSnapshot(file, anvil, journal, entries).catch(() => {});
    });
  } catch (error) {
    await journal.close();
    throw error;
  }
}

function journalled(anvil: Anvil, journal: Journal, beforeStop: (entries: number) => Promise<void>): Devnet {
  let entries = journal.entries.length;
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

  async function record(entry: JournalEntry): Promise<void> {
    await journal.append(entry);
    entries++;
  }

  async function mine(cause: { transaction: string } | { skipped: number }): Promise<void> {
    await anvil.call('evm_mine');
    const { hash, timestamp } = await latestBlock(anvil);
    await record({ kind: 'block', time: Number(timestamp), hash, ...cause });
  }

  async function send(transaction: string): Promise<RpcOutcome> {
    const outcome = await askRpc(anvil.url, 'eth_sendRawTransaction', [transaction]);
    if ('result' in outcome) await mine({ transaction });
    return outcome;
  }

  return {
    id: journal.header.id,
    chainId: DEVNET_CHAIN_ID,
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
        await record(entry);
        return BigInt(await anvil.call<string>('eth_getBalance', address, 'latest'));
      }),
    advanceTime: (seconds) =>
      write(async () => {
        const skipped = Math.ceil(seconds);
        await anvil.call('evm_increaseTime', skipped);
        await mine({ skipped });
      }),
    async stop(): Promise<void> {
      await write(async () => {
        ended = new Error('The devnet is stopped.');
        await beforeStop(entries);
      }).catch(() => {});
      await anvil.stop();
      await journal.close();
    },
  };
}
