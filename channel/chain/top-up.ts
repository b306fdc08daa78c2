import { hasCode } from '../model/chain-error.ts';
import type { Purse } from '../model/purse.ts';
import type { Sender } from './sender.ts';

/** Balances in wei. */
export interface Need {
  /** The account can't do without this. */
  readonly least: bigint;
  /** With this the purse is not asked, so that a small rise in fees brings no second prompt. */
  readonly enough: bigint;
  /** What the purse is asked to bring it up to. */
  readonly full: bigint;
}

/** For an account that is about to spend `wei`, and can't do without one in `leastPart` of its reserve. */
export function needOf(wei: bigint, reserve: bigint, leastPart?: bigint): Need {
  return {
    least: wei + (leastPart ? reserve / leastPart : 0n),
    enough: wei + reserve / 2n,
    full: wei + reserve,
  };
}

/** What the purse can send, with room for a wallet that chooses higher fees. */
async function spareOf(purse: Purse, account: Sender): Promise<bigint> {
  const to = account.address;
  const fee = await account.feeOf({ to, gas: await account.estimate({ to }) });
  return (await purse.balance()) - 2n * fee;
}

/** Funds an account in at most one transfer, with as much as the purse can give. */
export async function topUp(account: Sender, purse: Purse, need: () => Promise<Need>): Promise<void> {
  async function lack(): Promise<Need> {
    // The balance comes first, so that a stake which has just left it is not also counted as due.
    const balance = await account.balance();
    const { least, enough, full } = await need();
    return { least: least - balance, enough: enough - balance, full: full - balance };
  }
  const isDue = async (): Promise<boolean> => (await lack()).enough > 0n;

  const { least, enough, full } = await lack();
  if (enough <= 0n) return;
  try {
    await purse.send(account.address, full, isDue);
  } catch (error) {
    if (!hasCode(error, 'funds')) throw error;
    const spare = await spareOf(purse, account);
    if (spare >= full || (least > 0n && spare < least)) throw error;
    if (spare > 0n) await purse.send(account.address, spare, isDue);
  }
}
