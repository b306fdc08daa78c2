import { type Address, formatEther, type Hex } from 'viem';
import { ChainError, hasCode } from '../model/chain-error.ts';
import type { Purse } from '../model/purse.ts';
import { createQueue } from '../model/queue.ts';
import type { Chain } from './connect.ts';
import { sendPlain } from './sender.ts';

export interface BurnerOptions {
  readonly chain: Chain;
  readonly privateKey: Hex;
  /** A devnet's faucet, which is asked whenever the purse holds too little. */
  readonly faucetUrl?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** Asked for beyond a transfer's amount, to pay for its gas. */
const SPARE_WEI = 10n ** 16n;
const MAX_DRAWS = 12;
const MAX_TRIES = 4;
const FAUCET_TIMEOUT_MS = 15_000;

/** A purse whose key the client keeps. Several seats and tabs can share one. */
export function burnerPurse({ chain, privateKey, faucetUrl, headers }: BurnerOptions): Purse {
  const sender = chain.sender(privateKey);
  const { address } = sender;
  const inTurn = createQueue();

  async function draw(url: string): Promise<bigint> {
    const answer = await fetch(url, {
      method: 'POST',
      headers: { ...headers, 'content-type': 'application/json' },
      body: JSON.stringify({ address }),
      signal: AbortSignal.timeout(FAUCET_TIMEOUT_MS),
    })
      .then((response) => response.json() as Promise<{ balance?: string; error?: string }>)
      .catch((cause: unknown) => {
        throw new ChainError('unreachable', "The faucet can't be reached. Check the server.", { cause });
      });
    if (answer.balance === undefined)
      throw new ChainError('funds', `The faucet gave nothing. ${answer.error}`);
    return BigInt(answer.balance);
  }

  async function send(to: Address, wei: bigint): Promise<void> {
    for (let tries = 1; ; tries++) {
      let balance = await sender.balance();
      for (let draws = 0; faucetUrl && balance < wei + SPARE_WEI && draws < MAX_DRAWS; draws++) {
        balance = await draw(faucetUrl);
      }
      if (balance <= wei) throw tooLittle(address, balance, wei);
      try {
        return await sendPlain(sender, { to, value: wei });
      } catch (error) {
        if (!hasCode(error, 'funds')) throw error;
        // Another tab may have spent what was just drawn.
        if (!faucetUrl || tries === MAX_TRIES) throw tooLittle(address, await sender.balance(), wei);
      }
    }
  }

  return {
    address,
    followsSeat: true,
    balance: sender.balance,
    send: (to, wei) => inTurn(() => send(to, wei)),
  };
}

function tooLittle(address: Address, balance: bigint, wei: bigint): ChainError {
  const amounts = `holds ${formatEther(balance)} ETH, and needs ${formatEther(wei)} and gas`;
  return new ChainError('funds', `The purse ${amounts}. Send ether to ${address}, or play for less.`);
}
