import { type DecodeEventLogReturnType, decodeEventLog, type Hex, numberToHex } from 'viem';
import { DEVNET_ID } from '../model/limits.ts';
import type { Terms } from '../model/terms.ts';
import { ADJUDICATOR_ABI as abi } from './abi.ts';
import type { Rpc } from './rpc.ts';

export type AdjudicatorEvent = DecodeEventLogReturnType<typeof abi> & {
  readonly block: number;
  readonly blockHash: Hex;
  readonly transaction: Hex;
};

/** One channel's events. A `pointer` is a block's number as contracts see it. */
export interface EventLog {
  /** All events up to the one at `pointer`, oldest first. Fewer, if the node lacks some. */
  upTo(pointer: number, known: readonly AdjudicatorEvent[]): Promise<readonly AdjudicatorEvent[]>;
  /** Whether the event's block is still part of the chain. */
  holds(event: AdjudicatorEvent): Promise<boolean>;
}

/** Events, and the first block that was searched for them. */
interface Page {
  readonly events: AdjudicatorEvent[];
  readonly from: number;
}

/** The most blocks that providers let one request search. */
const PAGE_BLOCKS = 500;

/** Each event points to the block of the one before, so the search goes back until it meets a block that it knows. */
export function eventLog(rpc: Rpc, { adjudicator, chainId }: Terms, id: Hex): EventLog {
  const isDevnet = chainId === DEVNET_ID;
  /** On Arbitrum, contracts see the numbers of Ethereum's blocks, which each block gives as `l1BlockNumber`. */
  let hasOtherNumbers = isDevnet ? false : undefined;

  async function page(from: number, to: number): Promise<Page> {
    const filter = {
      address: adjudicator,
      topics: [null, id],
      fromBlock: numberToHex(from),
      toBlock: numberToHex(to),
    };
    const events = (await rpc({ method: 'eth_getLogs', params: [filter] })).map((log) => ({
      ...decodeEventLog({ abi, data: log.data, topics: log.topics }),
      block: Number(log.blockNumber),
      blockHash: log.blockHash as Hex,
      transaction: log.transactionHash as Hex,
    }));
    return { events, from };
  }

  function header(block: Hex | 'latest'): Promise<{ number: Hex | null; l1BlockNumber?: Hex } | null> {
    return rpc({ method: 'eth_getBlockByNumber', params: [block, false] });
  }

  async function pointerOf(block: number): Promise<number> {
    return block < 0 ? -1 : Number((await header(numberToHex(block)))?.l1BlockNumber);
  }

  /** The newest page with events that lies before the block `end`, and not before the pointer. */
  async function search(pointer: number, end: number): Promise<Page> {
    let [to, leap] = [end - 1, PAGE_BLOCKS / 2];
    for (; (await pointerOf(to - leap)) > pointer; leap *= 2) to -= leap;
    for (leap /= 2; leap >= PAGE_BLOCKS / 2; leap /= 2)
      if ((await pointerOf(to - leap)) > pointer) to -= leap;
    for (; ; to -= PAGE_BLOCKS) {
      const found = await page(Math.max(0, to - PAGE_BLOCKS + 1), to);
      if (found.events.length > 0 || !((await pointerOf(found.from - 1)) >= pointer)) return found;
    }
  }

  async function upTo(
    last: number,
    known: readonly AdjudicatorEvent[],
  ): Promise<readonly AdjudicatorEvent[]> {
    if (last === 0) return [];
    const head = hasOtherNumbers === false ? null : await header('latest');
    if (head) hasOtherNumbers = head.l1BlockNumber !== undefined;
    // A devnet's search ends at the newest known block, so that page is asked for at once. Other chains are read
    // newest first: a reorganisation midway then leaves the last event stale, which is the one that `holds` checks.
    const newest = isDevnet ? known.at(-1)?.block : undefined;
    const newestPage = newest === undefined ? undefined : page(newest, newest);
    newestPage?.catch(() => {});
    const pageAt = (block: number): Promise<Page> => (block === newest && newestPage) || page(block, block);
    const fresh: AdjudicatorEvent[] = [];
    for (
      let pointer = last, end = Number(head?.number) + 1;
      pointer !== 0;
      pointer = fresh[0].args.previous
    ) {
      const { events, from } = await (hasOtherNumbers ? search(pointer, end) : pageAt(pointer));
      // A node that has only part of a block's logs would have the search go round in circles.
      if (events.length === 0 || events[0].block === fresh[0]?.block) break;
      fresh.unshift(...events);
      end = from;
      const met = known.findIndex(({ blockHash }) => blockHash === events[0].blockHash);
      if (met >= 0) return [...known.slice(0, met), ...fresh];
    }
    return fresh;
  }

  return {
    upTo,
    holds: async ({ block, blockHash }) => (await page(block, block)).events[0]?.blockHash === blockHash,
  };
}
