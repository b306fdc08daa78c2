import type { Address } from 'viem';

/** A player's own money. It funds the account of each of their seats, and is their payout address. */
export interface Purse {
  readonly address: Address;
  /** Winnings go to the seat's own account first, so that they reach this purse's twin on a device that the seat moves to. */
  readonly followsSeat?: boolean;
  balance(): Promise<bigint>;
  /**
   * Resolves once the ether has arrived. Rejects with the code `funds` if the purse holds too little.
   * Nothing is sent once `isDue` says no, as it does when a transfer from before a reload arrives after all.
   */
  send(to: Address, wei: bigint, isDue?: () => Promise<boolean>): Promise<void>;
}
