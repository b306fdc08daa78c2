import type { Address } from 'viem';

/** A player's own money. It funds the account of each of their seats, and gets the winnings. */
export interface Purse {
  readonly address: Address;
  /** Set for a purse that only this device has. Winnings then go to the seat's own account, and move with the seat. */
  readonly followsSeat?: boolean;
  balance(): Promise<bigint>;
  /** Resolves once the ether has arrived. */
  send(to: Address, wei: bigint): Promise<void>;
}
