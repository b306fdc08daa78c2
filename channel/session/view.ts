import type { Played, Position, Seat } from '../../src/index.ts';
import type { Receipt } from '../model/chain-port.ts';
import type { GameTypes } from '../model/game-types.ts';
import type { Route } from '../model/transport.ts';
import type { LogEntry, Note, StepEntry } from '../protocol/log.ts';
import type { ChannelStatus } from '../protocol/status.ts';

export interface SeatView<Types extends GameTypes = GameTypes> extends ChannelStatus {
  readonly position: Position<Types['state']>;
  readonly seat: Seat;
  /** What this seat's commitment in `position` hides. */
  readonly opening: Types['opening'];
  /** The same for the state after `pending`. */
  readonly pendingOpening: Types['opening'];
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

export interface SessionEvents<Types extends GameTypes = GameTypes> {
  change: SeatView<Types>;
  /** A step became firm, and is stored. */
  step: { readonly entry: StepEntry; readonly played: Played };
  /** Every entry of the log, once stored. */
  entry: LogEntry;
  note: Note;
  /** A peer's message was refused, and changed nothing. */
  refused: { readonly reason: string; readonly from: Seat };
  transaction: Receipt;
}
