import {
  bytesToHex,
  type DecodeEventLogReturnType,
  decodeEventLog,
  decodeFunctionResult,
  encodeFunctionData,
  type Hex,
  numberToHex,
} from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { channelId } from '../model/digests.ts';
import { DEVNET_ID } from '../model/limits.ts';
import { createQueue } from '../model/queue.ts';
import type { Terms } from '../model/terms.ts';
import { ADJUDICATOR_ABI as abi } from './abi.ts';
import { pendingTime } from './clock.ts';
import type { Rpc } from './rpc.ts';

export type AdjudicatorEvent = DecodeEventLogReturnType<typeof abi> & {
  readonly block: number;
  readonly blockHash: Hex;
  readonly transaction: Hex;
};

export interface History {
  readonly now: number;
  /** Oldest first. */
  readonly events: readonly AdjudicatorEvent[];
}

/** The adjudicator counts a channel's events in 16 bits. */
const COUNT_MODULUS = 2 ** 16;
const REORGANISATION_DEPTH = 128;

/**
 * Follows one channel's events. While nothing happens a reading is two small requests. Otherwise it asks for the
 * logs of single blocks, back from each event to the one before, until it meets a block that it knows.
 */
export function followHistory(rpc: Rpc, terms: Terms): () => Promise<History> {
  const id = bytesToHex(channelId(terms));
  const isDevnet = terms.chainId === DEVNET_ID;
  const statusCall = {
    to: terms.adjudicator,
    data: encodeFunctionData({ abi, functionName: 'status', args: [id] }),
  };
  const inTurn = createQueue();
  let known: readonly AdjudicatorEvent[] = [];
  let knownHead = 0;

  async function eventsIn(fromBlock: Hex, toBlock: Hex | 'latest'): Promise<AdjudicatorEvent[]> {
    const filter = { address: terms.adjudicator, topics: [null, id], fromBlock, toBlock };
    return (await rpc({ method: 'eth_getLogs', params: [filter] })).map((log) => ({
      ...decodeEventLog({ abi, data: log.data, topics: log.topics }),
      block: Number(log.blockNumber),
      blockHash: log.blockHash as Hex,
      transaction: log.transactionHash as Hex,
    }));
  }

  async function eventsUpTo(lastBlock: number): Promise<AdjudicatorEvent[]> {
    const fresh: AdjudicatorEvent[] = [];
    for (let block = lastBlock; block !== 0; block = fresh[0].args.previous) {
      const found = await eventsIn(numberToHex(block), numberToHex(block));
      // Some rollups give contracts other block numbers than their logs carry.
      if (found.length === 0 || found[0].args.previous >= block) return eventsIn('0x0', 'latest');
      const met = known.findIndex(({ blockHash }) => blockHash === found[0].blockHash);
      fresh.unshift(...found);
      if (met >= 0) return [...known.slice(0, met), ...fresh];
    }
    return fresh;
  }

  async function read(): Promise<History> {
    // The time comes first, so that a window never looks closed before the last call that fell within it is seen.
    const pending = await pendingTime(rpc, terms.chainId);
    const data = await rpc({ method: 'eth_call', params: [statusCall, 'latest'] });
    if (data === '0x') throw isDevnet ? wiped() : noAdjudicator(terms);
    const [lastBlock, count, head, time] = decodeFunctionResult({ abi, functionName: 'status', data });
    if (head < knownHead && !isDevnet) throw lagging();
    const hasGrown = count !== known.length % COUNT_MODULUS || lastBlock !== (known.at(-1)?.block ?? 0);
    // A reorganisation can put as many other events at the same height, which only the block's hash shows.
    const isRecent = !isDevnet && lastBlock !== 0 && knownHead - lastBlock < REORGANISATION_DEPTH;
    if (hasGrown || isRecent) {
      const events = await eventsUpTo(lastBlock);
      if (isDevnet && known.some(({ transaction }, at) => events[at]?.transaction !== transaction))
        throw wiped();
      if (events.length % COUNT_MODULUS !== count) throw lagging();
      known = events;
    }
    knownHead = head;
    return { now: Math.max(pending, time), events: known };
  }

  return () => inTurn(read);
}

function wiped(): ChainError {
  return new ChainError(
    'wiped',
    'The devnet was wiped or rewound, and no longer holds this game. Start its server with the data folder that it had, or start a new game.',
  );
}

function noAdjudicator({ adjudicator, chainId }: Terms): ChainError {
  return new ChainError(
    'deployment',
    `There is no adjudicator at ${adjudicator}. Use an RPC of chain ${chainId}.`,
  );
}

function lagging(): ChainError {
  return new ChainError(
    'unreachable',
    "The chain's node is behind what it showed before. Try again in a moment.",
  );
}
