import type { Seat, SeatSet } from '../../src/index.ts';

/** A seat's consent to a payout. An agreed ending has no `stateHash`. */
export interface Result {
  readonly epoch: number;
  /** Weights by seat, each below 2^32, not all zero. */
  readonly shares: readonly number[];
  readonly stateHash?: Uint8Array;
}

/** Consent to go back off chain from the state that the chain holds. */
export interface Resume {
  readonly epoch: number;
  readonly turn: number;
  readonly stateHash: Uint8Array;
}

/** "I am out with nothing." It stands in for the seat's signature on states after `turn`. */
export interface Leave {
  readonly seat: Seat;
  readonly turn: number;
  readonly signature: Uint8Array;
}

/** Signatures, inputs or Leaves by seat, with a gap where a seat has given none. */
export type BySeat<T> = readonly (T | undefined)[];

/** "We play on from this state without these seats." Every other seat signs it. It is refused with a stake. */
export interface PutOut {
  readonly epoch: number;
  readonly turn: number;
  readonly seats: SeatSet;
  readonly signatures: BySeat<Uint8Array>;
}
