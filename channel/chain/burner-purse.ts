import { type Address, formatEther, type Hex } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import type { Purse } from '../model/purse.ts';
import type { Chain } from './connect.ts';
import { drawFromFaucet } from './faucet.ts';
import { type Draft, requireSuccess } from './sender.ts';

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

/** A purse whose key the client keeps. Several seats and tabs can share one. */
export function burnerPurse({ chain, privateKey, faucetUrl, headers }: BurnerOptions): Purse {
  const sender = chain.sender(privateKey);
  const { address } = sender;

  async function draftOf(to: Address, value: bigint, feeCap: bigint): Promise<Draft> {
    let balance = await sender.balance();
    for (let draws = 0; faucetUrl && balance < value + SPARE_WEI && draws < MAX_DRAWS; draws++) {
      balance = await drawFromFaucet(faucetUrl, address, headers);
    }
    if (balance <= value) throw tooLittle(address, balance, value);
    // Estimated with one wei, since another tab may be spending the balance. That only costs this transfer its nonce.
    const draft = { to, value, gas: await sender.estimate({ to, value: 1n }) };
    if (balance < value + (await sender.feeOf(draft, feeCap))) throw tooLittle(address, balance, value);
    return draft;
  }

  async function send(to: Address, wei: bigint, isDue = async () => true): Promise<void> {
    async function draftIfDue(feeCap: bigint): Promise<Draft | undefined> {
      const drafting = draftOf(to, wei, feeCap);
      // A transfer that is not due can't fail.
      const [due] = await Promise.all([isDue(), drafting.catch(() => {})]);
      return due ? drafting : undefined;
    }
    requireSuccess(await sender.send(draftIfDue));
  }

  return { address, followsSeat: true, balance: sender.balance, send };
}

function tooLittle(address: Address, balance: bigint, wei: bigint): ChainError {
  const amounts = `holds ${formatEther(balance)} ETH, and needs ${formatEther(wei)} and gas`;
  return new ChainError('funds', `The purse ${amounts}. Send ether to ${address}, or play for less.`);
}
