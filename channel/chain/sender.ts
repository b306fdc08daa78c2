import {
  type Address,
  bytesToHex,
  type Hex,
  keccak256,
  numberToHex,
  serializeTransaction,
  type TransactionSerializableEIP1559,
} from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { createQueue } from '../model/queue.ts';
import { addressOf, signWithAccount } from '../model/signing/account-signature.ts';
import { balanceOf, type Rpc } from './rpc.ts';

export interface Transfer {
  readonly to: Address;
  readonly data?: Hex;
  readonly value?: bigint;
}

export interface Draft extends Transfer {
  readonly gas: bigint;
  /** Pays the whole fee cap, so that the cost is known to the wei. */
  readonly exactFee?: boolean;
}

export interface Mined {
  readonly hash: Hex;
  readonly gas: number;
  readonly succeeded: boolean;
}

/** An account whose private key this client holds. */
export interface Sender {
  readonly address: Address;
  balance(): Promise<bigint>;
  /** Rejects if the transaction would revert. */
  estimate(transfer: Transfer): Promise<bigint>;
  /** Sends until mined. `draft` runs before each attempt, given its cap on the price of gas, and may reject to stop. */
  send(draft: (feeCap: bigint) => Promise<Draft>): Promise<Mined>;
}

const MAX_ATTEMPTS = 12;
const MAX_POLL_MS = 1000;
/** How long a used nonce may go without a receipt before another's transaction is taken to have used it. */
const RECEIPT_LAG_MS = 1500;
const NONCE_CONTESTED = /nonce|underpriced|already (?:known|imported)|known transaction|fee.*(?:low|less)/i;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const larger = (first: bigint, second: bigint): bigint => (first > second ? first : second);

/** A cap that outlasts several full blocks, and the tip within it. */
export async function marketFees(rpc: Rpc): Promise<{ cap: bigint; tip: bigint }> {
  const [block, tip] = await Promise.all([
    rpc({ method: 'eth_getBlockByNumber', params: ['latest', false] }),
    rpc({ method: 'eth_maxPriorityFeePerGas' }),
  ]);
  return { cap: 2n * BigInt(block?.baseFeePerGas ?? 0) + BigInt(tip), tip: BigInt(tip) };
}

/** viem's own signer would put a second copy of the curve in the page. */
function signTransaction(privateKey: Hex, transaction: TransactionSerializableEIP1559): Hex {
  const signature = signWithAccount(privateKey, keccak256(serializeTransaction(transaction), 'bytes'));
  const [r, s] = [0, 32].map((start) => bytesToHex(signature.subarray(start, start + 32)));
  return serializeTransaction(transaction, { r, s, v: BigInt(signature[64]) });
}

async function receiptOf(rpc: Rpc, hash: Hex): Promise<Mined | undefined> {
  const receipt = await rpc({ method: 'eth_getTransactionReceipt', params: [hash] });
  return receipt ? { hash, gas: Number(receipt.gasUsed), succeeded: receipt.status === '0x1' } : undefined;
}

/**
 * Each attempt takes the first nonce that is not mined. So it replaces whatever a crash left pending, and when two
 * tabs share a key, the one that loses a nonce simply takes the next.
 */
export function createSender(
  rpc: Rpc,
  chainId: () => Promise<number>,
  privateKey: Hex,
  patienceMs: number,
): Sender {
  const address = addressOf(privateKey);
  const inTurn = createQueue();
  const nextNonce = async (): Promise<number> =>
    Number(await rpc({ method: 'eth_getTransactionCount', params: [address, 'latest'] }));

  async function firstMined(hashes: readonly Hex[]): Promise<Mined | undefined> {
    return (await Promise.all(hashes.map((hash) => receiptOf(rpc, hash)))).find(Boolean);
  }

  /** Gives up when the time is over, or soon after the nonce has gone to another transaction. */
  async function awaitMined(
    hashes: readonly Hex[],
    nonce: number,
    waitMs: number,
  ): Promise<Mined | undefined> {
    let deadline = Date.now() + waitMs;
    for (let delay = 5; ; delay = Math.min(2 * delay, MAX_POLL_MS)) {
      const mined = await firstMined(hashes);
      if (mined || Date.now() >= deadline) return mined;
      if ((await nextNonce()) > nonce) deadline = Math.min(deadline, Date.now() + RECEIPT_LAG_MS);
      await pause(delay);
    }
  }

  /** Whether the node took the transaction. */
  function broadcast(signed: Hex): Promise<boolean> {
    return rpc({ method: 'eth_sendRawTransaction', params: [signed] }).then(
      () => true,
      (error: ChainError) => (NONCE_CONTESTED.test(error.message) ? false : Promise.reject(error)),
    );
  }

  async function send(draft: (feeCap: bigint) => Promise<Draft>): Promise<Mined> {
    const hashes: Hex[] = [];
    let last = { nonce: -1, cap: 0n, tip: 0n };
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const [nonce, market, id] = await Promise.all([nextNonce(), marketFees(rpc), chainId()]);
      // An earlier attempt may be what used the last nonce, and must not be repeated under this one.
      const earlier = await firstMined(hashes);
      if (earlier) return earlier;
      // A node replaces a pending transaction only for fees that are higher by a tenth or more.
      const raised = (fee: 'cap' | 'tip'): bigint =>
        nonce === last.nonce ? larger(market[fee], (last[fee] * 5n) / 4n + 1n) : market[fee];
      const cap = raised('cap');
      const { exactFee, to, ...fields } = await draft(cap);
      last = { nonce, cap, tip: exactFee ? cap : raised('tip') };
      const fees = { maxFeePerGas: cap, maxPriorityFeePerGas: last.tip };
      const transaction = {
        type: 'eip1559',
        chainId: id,
        nonce,
        to: to.toLowerCase() as Address,
        ...fees,
        ...fields,
      } as const;
      const signed = signTransaction(privateKey, transaction);
      hashes.push(keccak256(signed));
      const taken = await broadcast(signed);
      const mined = await awaitMined(
        hashes,
        nonce,
        taken ? patienceMs : Math.random() * Math.min(patienceMs, 300 * 2 ** attempt),
      );
      if (mined) return mined;
    }
    throw new ChainError(
      'stuck',
      `A transaction from ${address} was not mined, even at raised fees. Try again.`,
    );
  }

  return {
    address,
    balance: () => balanceOf(rpc, address),
    async estimate({ to, data, value = 0n }: Transfer): Promise<bigint> {
      const transaction = { from: address, to, data, value: numberToHex(value) };
      return BigInt(await rpc({ method: 'eth_estimateGas', params: [transaction] }));
    },
    send: (draft) => inTurn(() => send(draft)),
  };
}

/** Sends a transaction that needs no more gas than its estimate, and rejects if it reverts. */
export async function sendPlain(sender: Sender, transfer: Transfer): Promise<void> {
  const { hash, succeeded } = await sender.send(async () => ({
    ...transfer,
    gas: await sender.estimate(transfer),
  }));
  if (!succeeded) throw new ChainError('reverted', `The transaction ${hash} was mined, and reverted.`);
}
