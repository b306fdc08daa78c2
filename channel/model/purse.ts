import type { Address } from 'viem';

/** A player's own money. It funds the account of each of their seats, and is their payout address. */
export interface Purse {
  readonly address: Address;
  /** Winnings go to the seat's own account first, so that they reach this purse's twin on a device that the seat moves to. */
  readonly followsSeat?: boolean;
  balance(): Promise<bigint>;
  /** Resolves once the ether has arrived. */
  send(to: Address, wei: bigint): Promise<void>;
}
