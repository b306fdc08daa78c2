import type { Hex } from 'viem';
import type { Seat, SeatSet } from '../../src/index.ts';
import type { Closing, GivenInput } from '../model/chain-port.ts';
import type { BySeat, Leave, PutOut, Result } from '../model/statements.ts';

/** An input with its seat's signature. The only awaited seat signs the next state instead. */
export interface SignedInput extends GivenInput {
  readonly signature?: Uint8Array;
}

/** The state at `turn`, and the step that led to it. It replaces any earlier entries from that turn on. */
export interface StepEntry {
  readonly type: 'step';
  readonly epoch: number;
  readonly turn: number;
  readonly state: Uint8Array;
  /** Empty at turn 0, and for a timeout. */
  readonly inputs: BySeat<SignedInput>;
  /** Empty where `transaction` vouches for the state. */
  readonly signatures: BySeat<Uint8Array>;
  /** Seats that forfeit: late on chain, or with no `transaction`, put out. */
  readonly timedOut?: SeatSet;
  readonly transaction?: Hex;
}

/** A signed message that binds nothing: chat, shared openings, or an embedder's own. */
export interface Note {
  readonly seat: Seat;
  /** Grows with each of the seat's notes, so that none can be replayed. */
  readonly serial: number;
  readonly topic: string;
  readonly body: Uint8Array;
  readonly signature: Uint8Array;
}

/** A seat's history, in the order that it learned it. It holds no secret. */
export type LogEntry =
  | StepEntry
  | ({ readonly type: 'leave' } & Leave)
  | ({ readonly type: 'put-out' } & PutOut)
  | ({ readonly type: 'note' } & Note)
  | { readonly type: 'result'; readonly result: Result; readonly signatures: BySeat<Uint8Array> }
  | ({ readonly type: 'closing' } & Closing);
