import {
  type Address,
  bytesToHex,
  type Hex,
  keccak256,
  numberToHex,
  serializeTransaction,
  size,
  type TransactionSerializableEIP1559,
} from 'viem';
import { ChainError, hasCode } from '../model/chain-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import { addressOf, signWithAccount } from '../model/signing/account-signature.ts';
import type { FeeMarket, Fees } from './fees.ts';
import { ENVELOPE_BYTES } from './gas-estimates.ts';
import { inKeyQueue } from './key-queue.ts';
import { claimNonce, type Mined, type NonceClaim, nextNonce } from './nonce-claim.ts';
import { pause } from './pause.ts';
import { balanceOf, NodeRefusal, type Rpc } from './rpc.ts';

export interface Transfer {
  readonly to: Address;
  readonly data?: Hex;
  readonly value?: bigint;
}

export interface Draft extends Transfer {
  readonly gas: bigint;
  /** Pays the whole fee cap, so that none of it comes back. */
  readonly exactFee?: boolean;
}

/** Runs before each attempt, given its cap on the price of gas. It may reject, to stop. */
type Drafting<Result = Draft> = (feeCap: bigint) => Promise<Result>;

/** An account whose private key this client holds. */
export interface Sender {
  readonly address: Address;
  balance(): Promise<bigint>;
  /** Rejects if the transaction would revert. */
  estimate(transfer: Transfer): Promise<bigint>;
  /** The wei that the account must hold beside the transaction's value, at that cap or today's. */
  feeOf(draft: Draft, feeCap?: bigint): Promise<bigint>;
  /** Resolves once the transaction is mined, and the latest block's state shows it. */
  send(draft: Drafting): Promise<Mined>;
  /** Sends nothing if there is no draft. */
  send(draft: Drafting<Draft | undefined>): Promise<Mined | undefined>;
}

export interface Connection {
  readonly rpc: Rpc;
  readonly rpcUrl: string;
  readonly market: FeeMarket;
  readonly patienceMs: number;
  id(): Promise<number>;
}

const MAX_ATTEMPTS = 12;
const MAX_POLL_MS = 1000;
const NONCE_CONTESTED = /nonce|underpriced|already (?:known|imported)|known transaction|fee.*(?:low|less)/i;

/** viem's own signer would put a second copy of the curve in the page. */
function signTransaction(privateKey: Hex, transaction: TransactionSerializableEIP1559): Hex {
  const signature = signWithAccount(privateKey, keccak256(serializeTransaction(transaction), 'bytes'));
  const [r, s] = [0, 32].map((start) => bytesToHex(signature.subarray(start, start + 32)));
  return serializeTransaction(transaction, { r, s, v: BigInt(signature[64]) });
}

/** A node replaces a pending transaction only for fees that are higher by a tenth or more. */
function outbid(last: Fees, market: Fees): Fees {
  const raise = (fee: keyof Fees): bigint => {
    const raised = (last[fee] * 5n) / 4n + 1n;
    return raised > market[fee] ? raised : market[fee];
  };
  return { cap: raise('cap'), tip: raise('tip') };
}

/** Whether a failure leaves open what became of the transaction, or only means that its nonce is contested. */
function isUndecided(error: unknown): boolean {
  return error instanceof NodeRefusal ? NONCE_CONTESTED.test(error.message) : hasCode(error, 'unreachable');
}

/** Rides out failures until the time is over, since the transaction may be mined meanwhile. */
async function awaitFate(claim: NonceClaim, waitMs: number): ReturnType<NonceClaim['fate']> {
  const deadline = Date.now() + waitMs;
  for (let delay = 5; Date.now() < deadline; delay = Math.min(2 * delay, MAX_POLL_MS)) {
    const fate = await claim.fate().catch(() => 'open' as const);
    if (fate !== 'open') return fate;
    await pause(delay);
  }
  return claim.fate();
}

/**
 * Every attempt at a transaction has the same nonce, the first that is not mined, until a block shows that
 * another has taken it. So it is paid once, replaces whatever a crash left pending, and can share its key.
 */
export function createSender({ rpc, rpcUrl, market, patienceMs, id }: Connection, privateKey: Hex): Sender {
  const address = addressOf(privateKey);

  async function sendWithNextNonce(
    chainId: number,
    draft: Drafting<Draft | undefined>,
  ): Promise<Mined | 'lost' | undefined> {
    const [today, nonce] = await Promise.all([market.fees(), nextNonce(rpc, address)]);
    const claim = claimNonce(rpc, address, nonce, today.block);
    const [first, isStale] = await Promise.all([draft(today.cap), claim.isUsed()]);
    if (!first) return undefined;
    if (isStale) return 'lost';
    let last: Fees | undefined;

    async function offer(): Promise<void> {
      const { cap, tip } = last ? outbid(last, await market.fees()) : today;
      const drafted = last ? await draft(cap) : first;
      if (!drafted) return;
      const { exactFee, to, ...fields } = drafted;
      last = { cap, tip: exactFee ? cap : tip };
      const signed = signTransaction(privateKey, {
        type: 'eip1559',
        chainId,
        nonce,
        to: to.toLowerCase() as Address,
        maxFeePerGas: cap,
        maxPriorityFeePerGas: last.tip,
        ...fields,
      });
      claim.offers.push(keccak256(signed));
      await rpc({ method: 'eth_sendRawTransaction', params: [signed] });
    }

    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      await offer().catch(async (error: unknown) => {
        // An earlier offer that has just been mined makes the next one fail.
        if (claim.offers.length === 0 || !(isUndecided(error) || (await claim.isUsed()))) throw error;
      });
      const fate = await awaitFate(claim, patienceMs);
      if (fate !== 'open') return fate;
    }
    throw new ChainError(
      'stuck',
      `A transaction from ${address} is not confirmed, even at raised fees. It may still be mined.`,
    );
  }

  async function send(draft: Drafting<Draft | undefined>): Promise<Mined | undefined> {
    const chainId = await id();
    // All devnets have the same id, and each is a chain of its own.
    return inKeyQueue(`${chainId === DEVNET_ID ? rpcUrl : chainId} ${address}`, async () => {
      for (;;) {
        const fate = await sendWithNextNonce(chainId, draft);
        if (fate !== 'lost') return fate;
      }
    });
  }

  return {
    address,
    balance: () => balanceOf(rpc, address),
    async estimate({ to, data, value = 0n }: Transfer): Promise<bigint> {
      const transaction = { from: address, to, data, value: numberToHex(value) };
      return BigInt(await rpc({ method: 'eth_estimateGas', params: [transaction] }));
    },
    feeOf: ({ gas, data = '0x' }, feeCap) =>
      market.priceOf({ gas, bytes: ENVELOPE_BYTES + size(data) }, feeCap),
    send: send as Sender['send'],
  };
}

export function requireSuccess(mined: Mined | undefined): void {
  if (mined && !mined.succeeded)
    throw new ChainError('reverted', `The transaction ${mined.hash} was mined, and reverted.`);
}

/** Sends a transaction that needs no more gas than its estimate, and rejects if it reverts. */
export async function sendPlain(sender: Sender, transfer: Transfer): Promise<void> {
  requireSuccess(await sender.send(async () => ({ ...transfer, gas: await sender.estimate(transfer) })));
}
