import type { Hex } from 'viem';
import type { Secret } from '../../src/engine/prepare.ts';
import type { SeatSet } from '../../src/index.ts';
import type { Closing, GivenInput } from '../model/chain-port.ts';
import type { Forfeit, Outcome } from '../model/ending.ts';
import type { BySeat, Leave, PutOut, Result } from '../model/statements.ts';
import type { LogEntry, SignedInput } from './log.ts';

/** A state with the signatures on it that this seat holds. */
export interface SignedState {
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
  readonly hash: Uint8Array;
  readonly signatures: BySeat<Uint8Array>;
}

export interface SignedResult {
  readonly result: Result;
  readonly signatures: BySeat<Uint8Array>;
}

/** Who agrees to end the game level, with this seat's own signature if it does. */
export interface Offer {
  readonly round: number;
  readonly seats: SeatSet;
  readonly signature?: Uint8Array;
  /** The turn at which this seat's agreement to an earlier round lapsed. */
  readonly lapsedAt?: number;
}

/** All that a seat needs to go on after a crash, apart from its secrets. Its size is flat in the game's length. */
export interface Saved {
  readonly version: 1;
  /** The latest firm state; none until the opening state is co-signed. */
  readonly firm?: SignedState;
  /** The inputs to the step from `firm` that were sent off chain. */
  readonly inputs: BySeat<SignedInput>;
  /** The state after `firm` that this seat has signed. */
  readonly next?: SignedState;
  /** This seat's input to the step from `firm`, which it repeats on chain and in a later epoch. */
  readonly answer?: GivenInput;
  readonly leaves: BySeat<Leave>;
  /** Seats that a resume recorded as out. */
  readonly excused: SeatSet;
  /** The Result that this seat has signed in this epoch. */
  readonly result?: SignedResult;
  /** Signatures on the Resume for `firm`, once this seat has given its own. */
  readonly resume?: BySeat<Uint8Array>;
  readonly funded: boolean;
  readonly disputed: boolean;
  /** The player has resigned; the input is given when the seat is next awaited. */
  readonly resigning: boolean;
  /** The player has asked for a dispute from `firm`. */
  readonly claiming: boolean;
  /** A seat stands by its offer after a reload, since another may have signed a Result on the strength of it. */
  readonly offer: Offer;
  /** How often this seat has signed something that binds it. Of two copies of a seat, the later has more. */
  readonly signings: number;
  /** The seats that this one would play on without, from the state at that turn. */
  readonly wish?: Omit<PutOut, 'signatures'>;
  /** The put-out that this seat has signed. It signs no step while others have yet to. */
  readonly puttingOut?: PutOut;
  /** It has seen the game go to the chain meanwhile, so after a reload it reads the chain before it gives that up. */
  readonly sawDispute?: boolean;
  /** The seats named by put-outs that this seat has signed and then given up. */
  readonly givenUp?: SeatSet;
  /** The latest put-out that all who remain have signed. */
  readonly putOut?: PutOut;
  /** The chain's time at its first reading after the resignation. */
  readonly resignedAt?: number;
  /** The open dispute is one that this seat asked for. */
  readonly isClaimant?: boolean;
  /** Set if the step that led to `firm` was a forfeit. */
  readonly forfeit?: Forfeit;
  /** With no stake: what all agreed on before a dispute was opened, or what a seat that is put out was told. */
  readonly outcome?: Outcome;
  /** Whether any seat has made a decision yet, which ends the chance to abort. */
  readonly begun: boolean;
  /** How many of the chain's steps are in the log, and the transaction of the last. */
  readonly chainSteps: number;
  readonly lastChainStep?: Hex;
  /** By seat: the last note's serial, and the bytes of all its notes. */
  readonly notes: readonly { readonly serial: number; readonly bytes: number }[];
  /** `expired`: the game had not started by the funding deadline, and this seat's stake is back. */
  readonly closing?: Closing | { readonly kind: 'expired' };
}

/** Stored all together or not at all. */
export interface Write {
  readonly saved: Saved;
  readonly entries: readonly LogEntry[];
  readonly secrets: readonly Secret[];
}
