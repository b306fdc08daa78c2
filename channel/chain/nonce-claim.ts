import { type Address, type Hex, numberToHex, type RpcTransaction } from 'viem';
import type { Rpc } from './rpc.ts';

export interface Mined {
  readonly hash: Hex;
  readonly gas: number;
  readonly succeeded: boolean;
}

/** One nonce of an account, and the transactions offered for it. At most one of them can be mined. */
export interface NonceClaim {
  readonly offers: Hex[];
  /** Whether the latest block's state has the nonce used, by whatever transaction. */
  isUsed(): Promise<boolean>;
  /** `lost` only on proof: a block that holds another transaction with this nonce. */
  fate(): Promise<Mined | 'lost' | 'open'>;
}

/** The nodes behind one address may be this many blocks apart. */
const NODE_LAG_BLOCKS = 32;

/** The first nonce that is not mined. */
export async function nextNonce(rpc: Rpc, address: Address): Promise<number> {
  return Number(await rpc({ method: 'eth_getTransactionCount', params: [address, 'latest'] }));
}

/** Make an offer only once the nonce has been seen unused after the block `since`, where the search for its holder starts. */
export function claimNonce(rpc: Rpc, address: Address, nonce: number, since: number): NonceClaim {
  const offers: Hex[] = [];
  const isUsed = async (): Promise<boolean> => (await nextNonce(rpc, address)) > nonce;
  let holder: Hex | undefined;

  async function receiptOf(hash: Hex): Promise<Mined | undefined> {
    // geth answers with an error while it is indexing.
    const receipt = await rpc({ method: 'eth_getTransactionReceipt', params: [hash] }).catch(() => null);
    return receipt ? { hash, gas: Number(receipt.gasUsed), succeeded: receipt.status === '0x1' } : undefined;
  }

  async function holderIn(number: number): Promise<Hex | undefined> {
    const block = await rpc({ method: 'eth_getBlockByNumber', params: [numberToHex(number), true] });
    return (block?.transactions as RpcTransaction[] | undefined)?.find(
      (sent) => sent.from.toLowerCase() === address && Number(sent.nonce) === nonce,
    )?.hash;
  }

  async function findHolder(): Promise<Hex | undefined> {
    const head = Number(await rpc({ method: 'eth_blockNumber' }));
    let found: Hex | undefined;
    for (let block = since + 1; !found && block <= head; block++) found = await holderIn(block);
    const earliest = Math.max(0, since - NODE_LAG_BLOCKS);
    for (let block = since; !found && block >= earliest; block--) found = await holderIn(block);
    return found;
  }

  async function fate(): ReturnType<NonceClaim['fate']> {
    const [isTaken, newest] = await Promise.all([isUsed(), receiptOf(offers[offers.length - 1])]);
    // Some chains give a receipt while their balances are still the old ones.
    if (!isTaken) return 'open';
    const mined = newest ?? (await Promise.all(offers.map(receiptOf))).find(Boolean);
    if (mined) return mined;
    // A missing receipt proves nothing: it may only be late.
    holder ??= await findHolder();
    return holder && !offers.includes(holder) ? 'lost' : 'open';
  }

  return { offers, isUsed, fate };
}
