import { DEVNET_ID } from '../../channel/relay.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import type { RpcOutcome } from './call-rpc.ts';
import type { ChainNode } from './chain-node.ts';
import { damaged } from './damaged.ts';
import { holdFolder } from './hold-folder.ts';
import { Ledger } from './ledger.ts';
import { openMarkFile } from './mark.ts';
import { Miner } from './miner.ts';
import { openJournal } from './open-journal.ts';
import { readHistory } from './read-history.ts';

/** A chain that mines each transaction at once, and shows nothing, not even a time, that a crash could take back. */
export interface Devnet extends ChainNode {
  id: string;
  /** Adds ether to an account, and returns its balance. */
  fund(address: string, wei: bigint): Promise<bigint>;
  /** Moves the clock forward and mines a block at the new time. */
  advanceTime(seconds: number): Promise<void>;
  /** Resolves if the devnet breaks while it runs. It answers nothing after that. */
  failure: Promise<Error>;
  stop(): Promise<void>;
}

/** Registers what must be undone when the devnet stops, or fails to start. */
type Defer = (undo: () => unknown) => void;

/** Starts the devnet kept in a folder or, with no folder, one that is lost when it stops. */
export async function startDevnet(dataFolder?: string): Promise<Devnet> {
  const deferred: (() => unknown)[] = [];
  async function unwind(): Promise<void> {
    for (const undo of deferred.splice(0).reverse()) await undo();
  }
  try {
    const devnet = await holdFolder(dataFolder, (folder, release) => {
      deferred.push(release);
      return runDevnet(folder, (undo) => deferred.push(undo));
    });
    return { ...devnet, stop: unwind };
  } catch (error) {
    await unwind();
    throw error;
  }
}

async function runDevnet(folder: string, defer: Defer): Promise<Omit<Devnet, 'stop'>> {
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

  const { journal, time } = await openJournal(folder);
  defer(() => journal.close());
  const ledger = new Ledger(journal);
  const started = await Miner.start(ledger, time, () => fail('anvil ended'));
  if (!started) throw damaged(folder, 'its journal no longer gives the same blocks');
  const miner = started;
  defer(() => miner.stop());
  const markFile = await openMarkFile(folder);
  defer(() => markFile.close());

  let mark = { id: journal.id, length: 0, time: 0 };
  let queue: Promise<unknown> = Promise.resolve();
  let writing: Promise<unknown> = queue;

  async function save(): Promise<void> {
    const next = { id: journal.id, length: journal.length, time: miner.time };
    if (next.length > mark.length) await journal.flush();
    if (next.length > mark.length || next.time > mark.time) await markFile.write(next);
    mark = next;
  }

  /** Runs changes one at a time. One that fails halfway leaves anvil ahead of the journal, so it ends the devnet. */
  function write<Result>(change: () => Promise<Result>): Promise<Result> {
    const result = queue.then(() => {
      if (ended) throw ended;
      const running = change()
        .then((value) => save().then(() => value))
        .catch((error) => {
          fail(describeError(error));
          throw ended;
        });
      writing = running.catch(() => {});
      return running;
    });
    queue = result.catch(() => {});
    return result;
  }

  const extend = <Result>(change: () => Promise<Result>): Promise<Result> =>
    write(() => miner.renew().then(change));

  async function read(method: string, params: unknown[]): Promise<RpcOutcome> {
    if (ended) throw ended;
    const outcome = (await readHistory(ledger, method, params)) ?? (await miner.ask(method, params));
    // The answer may show the block being written, or a time that is not yet in the mark.
    const shownTime = miner.time;
    await writing;
    if (shownTime > mark.time) await write(async () => {});
    if (ended) throw ended;
    return outcome;
  }

  await save();
  defer(async () => {
    await write(async () => {
      ended = new Error('The devnet is stopped.');
      await miner.checkpoint();
    }).catch(() => {});
  });
  return {
    id: journal.id,
    chainId: DEVNET_ID,
    failure,
    async revision(): Promise<string> {
      if (ended) throw ended;
      return `${journal.length}`;
    },
    revisionLastsMs: 0,
    ask: (method, params) =>
      method === 'eth_sendRawTransaction'
        ? extend(() => miner.send(String(params[0])))
        : read(method, params),
    fund: (address, wei) => extend(() => miner.grant(address, wei)),
    advanceTime: (seconds) => extend(() => miner.skip(Math.ceil(seconds))),
  };
}
