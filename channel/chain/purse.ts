import type { Address } from 'viem';

/** A player's own money. It funds the account of each of their seats, and is their payout address. */
export interface Purse {
  readonly address: Address;
  balance(): Promise<bigint>;
  /** Resolves once the ether has arrived. */
  send(to: Address, wei: bigint): Promise<void>;
}
