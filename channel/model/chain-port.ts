import type { Hex } from 'viem';
import type { Seat, SeatSet } from '../../src/index.ts';
import type { BySeat, Leave, Result } from './statements.ts';
import type { Terms } from './terms.ts';

/** A step's input as it is sent and recorded: the packed bytes, and the proof if one is needed. */
export interface GivenInput {
  readonly input: Uint8Array;
  readonly proof?: Uint8Array;
}

export interface Dispute {
  readonly turn: number;
  readonly state: Uint8Array;
  /** The transaction that put this state on chain. */
  readonly transaction: Hex;
  /** Refuting ends, and `play` opens, at this second. */
  readonly refuteEnds: number;
  /** `play` and `resume` close, and `timeout` opens, at this second. */
  readonly moveEnds: number;
  readonly abandonAt: number;
  /** Whether a step or a timeout has been taken in this dispute. */
  readonly moved: boolean;
  /** What has been played for the current step. */
  readonly inputs: BySeat<GivenInput>;
  readonly lastMover?: Seat;
}

/** An `advance` or a `timeout`. */
export interface ChainStep {
  readonly epoch: number;
  /** The turn and state that the step starts from. */
  readonly turn: number;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  /** Empty for a timeout. */
  readonly inputs: BySeat<GivenInput>;
  readonly timedOut: SeatSet;
  readonly transaction: Hex;
}

export interface Closing {
  /** `settled` by a Result; `adjudicated` by the referee's outcome; `abandoned` with the stakes returned. */
  readonly kind: 'settled' | 'adjudicated' | 'abandoned';
  readonly shares: readonly number[];
  /** Wei by seat. */
  readonly payouts: readonly bigint[];
  readonly transaction: Hex;
}

/** One channel as the chain holds it, all read at one block. */
export interface ChainView {
  /** That block's time, in seconds. The view holds every event before it, so a window that ends by then is over. */
  readonly now: number;
  /**
   * Every event in the view is in a finalized block, and so is the closing or the funding deadline. Always true on
   * the devnet. Elsewhere it is false until there is a closing or that deadline has passed.
   */
  readonly isFinal: boolean;
  /** Seats whose stake is in and not refunded. Every seat, in a game without stakes. */
  readonly paid: SeatSet;
  readonly epoch: number;
  /** The state that this epoch began from, and who was recorded as out. Set from epoch 1 on. */
  readonly resumed?: Pick<Dispute, 'turn' | 'state' | 'transaction'> & { readonly out: SeatSet };
  /** Set while a dispute is open, and after one that closed the channel. */
  readonly dispute?: Dispute;
  /** Every step taken on chain, in all epochs, in order. */
  readonly steps: readonly ChainStep[];
  readonly closing?: Closing;
  /** Wei by seat whose transfer failed, and that `withdraw` collects. */
  readonly owed: readonly bigint[];
}

/** A state to dispute with. The state that an epoch resumed from has no signatures. */
export interface Evidence {
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
  readonly signatures: BySeat<Uint8Array>;
  readonly leaves: BySeat<Leave>;
}

/** The dispute that a call is meant for. The call fails if the chain has moved on. */
interface At {
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
}

export type Call =
  | { readonly call: 'deposit' | 'refund' | 'withdraw'; readonly seat: Seat }
  | {
      readonly call: 'settle';
      readonly result: Result;
      readonly signatures: BySeat<Uint8Array>;
      readonly leaves: BySeat<Leave>;
    }
  | ({ readonly call: 'dispute' } & Evidence)
  | ({
      readonly call: 'play';
      readonly seat: Seat;
      /** No other seat is awaited, so `advance` may share the transaction. */
      readonly last: boolean;
      /** With a proof: the place of its circuit among the game's `circuits`, from 0. */
      readonly circuit?: number;
    } & At &
      GivenInput)
  | ({ readonly call: 'advance'; readonly inputs: BySeat<GivenInput> } & At)
  | ({ readonly call: 'timeout' } & At)
  | ({ readonly call: 'resume'; readonly signatures: BySeat<Uint8Array> } & At)
  | { readonly call: 'abandon' };

export interface Receipt {
  readonly call: Call['call'];
  readonly hash: Hex;
  readonly gas: number;
  /** False for a transaction that was mined and reverted. */
  readonly succeeded: boolean;
}

/** One account's access to one channel on chain. */
export interface ChainPort {
  read(): Promise<ChainView>;
  /** Resolves once mined. Rejects, with nothing spent, when the call would revert; and when the RPC is down. */
  send(call: Call): Promise<Receipt>;
}

export interface ChainState {
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
  readonly transaction: Hex;
}

/** What anyone can ask a chain about a channel, with no account. */
export interface ChainRecord {
  read(terms: Terms): Promise<ChainView>;
  /** Whether the transaction that a step or a state names really holds it, for this channel. */
  attests(terms: Terms, named: ChainStep | ChainState): Promise<boolean>;
}
