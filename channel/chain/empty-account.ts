import { type Address, formatEther } from 'viem';
import { ChainError } from '../model/chain-error.ts';
import { type Draft, requireSuccess, type Sender } from './sender.ts';

/** Dust is what can't pay for its own transfer. More than this is kept even then, since fees fall again. */
const MAX_DUST = 10n ** 15n;

/** Sends all that an account holds, and returns the wei. It resolves only once the chain shows no more than dust. */
export async function emptyAccount(sender: Sender, to: Address): Promise<bigint> {
  let value = 0n;

  async function draft(feeCap: bigint): Promise<Draft | undefined> {
    const balance = await sender.balance();
    if (balance === 0n) return undefined;
    if (to.toLowerCase() === sender.address)
      throw new ChainError('funds', "An account can't be emptied into itself. Name another address.");
    const gas = await sender.estimate({ to, value: 1n });
    const fee = await sender.feeOf({ to, gas }, feeCap);
    if (balance > fee) {
      value = balance - fee;
      return { to, value, gas, exactFee: true };
    }
    if (balance <= MAX_DUST) return undefined;
    const message = `Fees are too high just now to return ${formatEther(balance)} ETH from ${sender.address}. Try again later.`;
    throw new ChainError('funds', message);
  }

  for (let total = 0n; ; total += value) {
    const mined = await sender.send(draft);
    if (!mined) return total;
    requireSuccess(mined);
  }
}
