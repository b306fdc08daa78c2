import type { Secret } from '../../src/engine/prepare.ts';
import {
  decode,
  NOBODY,
  openingPosition,
  type Played,
  type Position,
  type Seat,
  type SeatSet,
} from '../../src/index.ts';
import type { Call, ChainView, GivenInput } from '../model/chain-port.ts';
import type { BySeat } from '../model/statements.ts';
import type { Terms } from '../model/terms.ts';
import { dueToForfeit } from './absence.ts';
import { playInputs } from './inputs.ts';
import type { StepEntry } from './log.ts';
import type { Match } from './match.ts';
import type { Message, MessageOf } from './messages.ts';
import type { Saved, Write } from './saved.ts';

export interface Received {
  readonly message: Message;
  readonly from: Seat;
}

/** One seat's view of a channel. Only `saved` survives a crash. */
export interface Channel {
  readonly match: Match;
  readonly seat: Seat;
  /** Seconds of waiting for others after which this seat opens a dispute by itself. */
  readonly patience: number;
  readonly saved: Saved;
  /** `saved.firm`, decoded; before that, the opening. */
  readonly position: Position;
  /** The step to `saved.next`. */
  readonly pending?: Played;
  readonly chain?: ChainView;
  /** Takes the place of `chain` while this seat's put-out lacks signatures: it may be whole elsewhere. */
  readonly unfollowed?: ChainView;
  /** The chain's time at its first reading since the last progress. */
  readonly waitingSince?: number;
  /** The seats that the transport reaches. */
  readonly present: SeatSet;
  /** Other seats that have said that they resign when they are next awaited. */
  readonly resigning: SeatSet;
  /** Messages that overtook the ones they rest on. */
  readonly early: readonly Received[];
  /** Each other seat's latest status. */
  readonly heard: BySeat<MessageOf<'status'>>;
  /** `saved` holds inputs or signatures of others that are not stored yet. */
  readonly isUnstored: boolean;
  /** Each Resume that comes to nothing costs half a window, so the next waits for more turns. */
  readonly resumeRetry: { readonly turn: number; readonly gap: number };
  /** Chain time until which this seat's input waits for the Resume that it signed. A reload ends the wait. */
  readonly holdEnds: number;
  /** Another seat has confirmed that it holds this seat's Leave. */
  readonly leaveHeard: boolean;
}

export type ChannelEvent =
  | ({ readonly type: 'message' } & Received)
  /** This seat's input to the step from `state`, with what opens its commitments. */
  | ({
      readonly type: 'act';
      readonly turn: number;
      readonly state: Uint8Array;
      readonly secrets: readonly Secret[];
    } & GivenInput)
  | { readonly type: 'chain'; readonly view: ChainView }
  | { readonly type: 'present'; readonly seats: SeatSet }
  | { readonly type: 'offer'; readonly agrees: boolean }
  | { readonly type: 'note'; readonly topic: string; readonly body: Uint8Array }
  | { readonly type: 'put-out'; readonly seats: SeatSet }
  | { readonly type: 'tick' | 'resign' | 'claim' };

/** Done in order. A `store` comes first, and nothing after it is done unless it succeeds. */
export type Effect =
  | ({ readonly type: 'store' } & Write)
  | { readonly type: 'send'; readonly message: Message; readonly to?: Seat }
  /** Try these until one is mined. Repeated for as long as they are due, so a lost transaction needs no bookkeeping. */
  | { readonly type: 'transact'; readonly calls: readonly Call[] }
  | { readonly type: 'step'; readonly entry: StepEntry; readonly played: Played }
  /** That seat holds each seat's notes only up to these serials. The rest are in the log. */
  | { readonly type: 'lacks-notes'; readonly seat: Seat; readonly held: readonly number[] }
  | { readonly type: 'refused'; readonly reason: string };

export interface Transition {
  readonly channel: Channel;
  readonly effects: readonly Effect[];
}

export const FIRST_RESUME: Channel['resumeRetry'] = { turn: 0, gap: 2 };

export function freshSaved(terms: Terms): Saved {
  return {
    version: 1,
    inputs: [],
    leaves: [],
    excused: NOBODY,
    funded: terms.stake === 0n,
    disputed: false,
    resigning: false,
    claiming: false,
    offer: { round: 0, seats: NOBODY },
    signings: 0,
    begun: false,
    chainSteps: 0,
    notes: terms.seats.map(() => ({ serial: 0, bytes: 0 })),
  };
}

/** A new channel, or one restored from what was last stored. */
export function openChannel(match: Match, seat: Seat, stored?: Saved, patience = Infinity): Channel {
  const { game, terms } = match;
  // A seat that an earlier release stored lacks the fields that came since.
  const saved = { ...freshSaved(terms), ...stored };
  const position = saved.firm
    ? decode(game.position, saved.firm.state)
    : openingPosition(game, terms.options, terms.seats.length);
  return {
    match,
    seat,
    patience,
    saved,
    position,
    pending:
      saved.firm &&
      saved.next &&
      playInputs(game, position, saved.inputs, dueToForfeit({ match, seat, saved, position })),
    present: NOBODY,
    resigning: NOBODY,
    early: [],
    heard: [],
    isUnstored: false,
    resumeRetry: FIRST_RESUME,
    holdEnds: 0,
    leaveHeard: false,
  };
}
