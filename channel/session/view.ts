import type { Played, Seat } from '../../src/index.ts';
import type { Receipt } from '../model/chain-port.ts';
import type { Route } from '../model/transport.ts';
import type { LogEntry, Note, StepEntry } from '../protocol/log.ts';
import type { ChannelStatus } from '../protocol/status.ts';

export interface SeatView extends ChannelStatus {
  readonly seat: Seat;
  /** What this seat's commitment in `position` hides. */
  readonly opening: unknown;
  /** The same for the state after `pending`. */
  readonly pendingOpening: unknown;
  /** The player must choose now. */
  readonly canChoose: boolean;
  readonly proving: boolean;
  /** A letter from a seat that is away has come, and is not handled yet. */
  readonly hasUnreadMail: boolean;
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
