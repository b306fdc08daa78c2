import { bytesToHex, decodeFunctionResult, encodeFunctionData } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { channelId } from '../model/digests.ts';
import { DEVNET_ID } from '../model/limits.ts';
import { createQueue } from '../model/queue.ts';
import type { Terms } from '../model/terms.ts';
import { ADJUDICATOR_ABI as abi } from './abi.ts';
import { type AdjudicatorEvent, eventLog } from './event-log.ts';
import type { Rpc } from './rpc.ts';

export interface History {
  readonly now: number;
  readonly isFinal: boolean;
  /** Oldest first. */
  readonly events: readonly AdjudicatorEvent[];
}

/** Where a channel's events end, as of which block and time. Block numbers are those that contracts see. */
interface Status {
  readonly lastBlock: number;
  readonly count: number;
  readonly head: number;
  readonly time: number;
}

/** The adjudicator counts a channel's events in 16 bits. */
const COUNT_MODULUS = 2 ** 16;

const hasSameEvents = (first: Status, second: Status): boolean =>
  first.count === second.count && first.lastBlock === second.lastBlock;

/** Follows one channel's events. Once they are final, a reading in which nothing has happened is one request. */
export function followHistory(rpc: Rpc, terms: Terms): () => Promise<History> {
  const id = bytesToHex(channelId(terms));
  const log = eventLog(rpc, terms, id);
  const isDevnet = terms.chainId === DEVNET_ID;
  const call = {
    to: terms.adjudicator,
    data: encodeFunctionData({ abi, functionName: 'status', args: [id] }),
  };
  const inTurn = createQueue();
  let seen: Status = { lastBlock: 0, count: 0, head: 0, time: 0 };
  let events: History['events'] = [];
  let isFinal = false;

  async function statusAt(block: 'latest' | 'pending'): Promise<Status> {
    const data = await rpc({ method: 'eth_call', params: [call, block] });
    if (data === '0x') throw isDevnet ? wiped() : noAdjudicator(terms);
    const [lastBlock, count, head, time] = decodeFunctionResult({ abi, functionName: 'status', data });
    return { lastBlock, count, head, time };
  }

  async function catchUp(status: Status): Promise<void> {
    const found = await log.upTo(status.lastBlock, events);
    if (isDevnet && events.some(({ transaction }, at) => found[at]?.transaction !== transaction))
      throw wiped();
    if (found.length % COUNT_MODULUS !== status.count) throw lagging();
    [seen, events] = [status, found];
  }

  /** An idle devnet mines nothing, so its time is the pending block's. It is the only node, and can't be behind. */
  async function readDevnet(): Promise<History> {
    const pending = await statusAt('pending');
    // The pending block most often holds nothing, and then its events are mined ones.
    if (!hasSameEvents(pending, seen))
      await catchUp(pending.lastBlock < pending.head ? pending : await statusAt('latest'));
    return { now: Math.max(pending.time, seen.time), isFinal: true, events };
  }

  const isClosed = (): boolean => events.some(({ eventName }) => eventName === 'Closed');

  async function isFinalized(): Promise<boolean> {
    // A node that won't say must not keep a seat from refuting.
    const block = await rpc({ method: 'eth_getBlockByNumber', params: ['finalized', false] }).catch(
      () => null,
    );
    if (!block || Number(block.number) < (events.at(-1)?.block ?? 0)) return false;
    // Until the deadline itself is final, a reorganisation can still bring a deposit.
    return isClosed() || Number(block.timestamp) >= terms.fundingDeadline;
  }

  /** Time and events come from the same mined block. A node that has stalled goes on stamping its pending one. */
  async function readPublicChain(): Promise<History> {
    const status = await statusAt('latest');
    if (status.head < seen.head) throw lagging();
    const hasGrown = !hasSameEvents(status, seen);
    const hasMoved = status.head !== seen.head || status.time !== seen.time;
    if (hasGrown) {
      isFinal = false;
      await catchUp(status);
    }
    if (!isFinal) {
      const mayBeFinal = hasMoved && (isClosed() || status.time >= terms.fundingDeadline);
      const isCovered = mayBeFinal && (await isFinalized());
      // A reorganisation can put as many other events at the same height, which only the block's hash shows.
      const last = events.at(-1);
      if (!last || (await log.holds(last))) isFinal = isCovered;
      else await catchUp(status);
    }
    seen = status;
    return { now: status.time, isFinal, events };
  }

  return () => inTurn(isDevnet ? readDevnet : readPublicChain);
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
