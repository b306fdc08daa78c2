import type { Address, Hex } from 'viem';
import type { Options } from '../../src/index.ts';

export interface SeatTerms {
  readonly name: string;
  /** The ed25519 key that signs states and inputs. */
  readonly key: Hex;
  /** Signs results, and sends this seat's transactions. */
  readonly account: Address;
  readonly payout: Address;
}

/** Seconds that each seat has for the whole game, and that each of its moves adds. */
export interface TimeControl {
  readonly base: number;
  readonly increment: number;
}

/** Everything that the seats agree on before they play. The channel id is its hash. */
export interface Terms {
  readonly version: 1;
  readonly game: string;
  readonly options: Options;
  /** 0 for a game with no chain: no stake, disputes or settlement. */
  readonly chainId: number;
  readonly adjudicator: Address;
  readonly referee: Address;
  /** keccak-256 of each circuit's verifying key. */
  readonly keyHashes: readonly Hex[];
  /** Only at a table with keys of its own: each is the edition's verifying key with this delta. `keyHashes` binds them. */
  readonly deltas?: readonly Hex[];
  readonly nonce: Hex;
  /** Chain time, in seconds, like both windows. */
  readonly fundingDeadline: number;
  readonly refuteWindow: number;
  readonly moveWindow: number;
  /** Only in a game with no chain, which could not judge it. */
  readonly clock?: TimeControl;
  /** What each seat pays in, in wei. */
  readonly stake: bigint;
  readonly seats: readonly SeatTerms[];
}
