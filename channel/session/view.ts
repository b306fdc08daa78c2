import type { Played, Position, Seat, SeatSet } from '../../src/index.ts';
import type { Receipt } from '../chain/port.ts';
import type { LogEntry, Note, StepEntry } from '../protocol/log.ts';
import type { Saved } from '../protocol/saved.ts';
import type { Route } from '../transport.ts';

/**
 * - `opening`: collecting signatures on the opening state.
 * - `funding`: waiting for the stakes.
 * - `playing`: off chain.
 * - `refuting`: a dispute is open, and a later state may still replace its state.
 * - `forced`: playing through the chain.
 * - `ending`: the result is known or being signed, and is not paid yet.
 * - `out`: this seat is out while others play on.
 * - `closed`: nothing more will happen.
 */
export type Phase = 'opening' | 'funding' | 'playing' | 'refuting' | 'forced' | 'ending' | 'out' | 'closed';

export type OfferKind = 'draw' | 'abort';

export interface Ending {
  /** `rules`: played to its end. `forfeit`: ended by a resignation or a timeout. `agreed`: a draw. */
  readonly kind: 'rules' | 'forfeit' | 'agreed' | 'abort' | 'expired' | 'abandoned';
  readonly shares: readonly number[];
}

/** What the protocol knows, for people and bots. */
export interface ChannelStatus {
  readonly phase: Phase;
  readonly epoch: number;
  /** The latest firm state. */
  readonly turn: number;
  readonly position: Position;
  /** The step that this seat has signed and others have not yet. */
  readonly pending?: Played;
  /** Whose input, signature, stake or consent is missing. */
  readonly waitingFor: SeatSet;
  readonly waitingOn?: 'input' | 'signature' | 'stake' | 'result' | 'resume';
  readonly out: SeatSet;
  /** This seat is out, and the others need nothing more from it. */
  readonly released: boolean;
  readonly offer?: { readonly kind: OfferKind; readonly seats: SeatSet };
  readonly canAbort: boolean;
  readonly canClaim: boolean;
  readonly resigning: boolean;
  readonly claiming: boolean;
  /** Seconds left to fund, refute or move, by the chain's clock when it was last read. */
  readonly secondsLeft?: number;
  readonly ending?: Ending;
  readonly closing?: Saved['closing'];
  /** Wei that the adjudicator still holds for this seat after a failed transfer. */
  readonly owed: bigint;
}

export interface SeatView extends ChannelStatus {
  readonly seat: Seat;
  /** What this seat's commitment in `position` hides. */
  readonly opening: unknown;
  /** The same for the state after `pending`. */
  readonly pendingOpening: unknown;
  /** The player must choose now. */
  readonly canChoose: boolean;
  readonly proving: boolean;
  readonly routes: readonly Route[];
  /** Why the chain can't be read or written just now. The session keeps trying. */
  readonly chainTrouble?: Error;
  /** Why nothing is being signed: storage fails, the seat was taken over, or the game's code threw. */
  readonly failure?: Error;
}

export interface SessionEvents {
  change: SeatView;
  /** A step became firm, and is stored. */
  step: { readonly entry: StepEntry; readonly played: Played };
  /** Every entry of the log, once stored. */
  entry: LogEntry;
  note: Note;
  /** A peer's message was refused, and changed nothing. */
  refused: { readonly reason: string; readonly from: Seat };
  transaction: Receipt;
}
