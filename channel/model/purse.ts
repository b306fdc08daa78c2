import type { Address } from 'viem';

/** A player's own money. It funds the account of each of their seats, and gets the winnings. */
export interface Purse {
  readonly address: Address;
  /** Set for a purse that only this device has. Winnings then go to the seat's own account, and move with the seat. */
  readonly followsSeat?: boolean;
  balance(): Promise<bigint>;
  /**
   * Resolves once the ether has arrived. Rejects with the code `funds` if the purse holds too little.
   * Nothing is sent once `isDue` says no, as it does when a transfer from before a reload arrives after all.
   */
  send(to: Address, wei: bigint, isDue?: () => Promise<boolean>): Promise<void>;
}
