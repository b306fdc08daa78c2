// The types of a table's life, from its link to its payout.

import type { Hex } from 'viem';
import type { Seat, SeatSet } from '../../../src/index.ts';
import type { KeyFault } from '../../../src/proving/table-keys/ceremony.ts';
import type { KeyChain } from '../../../src/proving/table-keys/key-chain.ts';
import type { ClientError } from '../../model/client-error.ts';
import type { Outcome } from '../../model/ending.ts';
import type { LobbySeat, Proposal } from '../../model/proposal.ts';
import type { Server } from '../../model/server-config.ts';
import type { Identity } from '../../model/signing/identity.ts';
import type { Delivery, Standing } from '../../model/standing.ts';
import type { BySeat } from '../../model/statements.ts';
import type {
  HeldSeat,
  Lobby,
  Meeting,
  NextTable,
  Start,
  StartedRecord,
  TableRecord,
} from '../../model/table-record.ts';
import type { SeatClock } from '../../model/time-control.ts';
import type { ClosedReason } from '../../network/handshake.ts';
import type { MailRefusal } from '../../network/mail-protocol.ts';
import type { SeatView } from '../../session/view.ts';
import type { LobbyMessage } from './messages.ts';

/** Who this client is at a table that it has only opened so far. */
export interface Visit {
  readonly id: string;
  readonly identity: Identity;
  readonly secret: Uint8Array;
  readonly pasted: boolean;
  readonly server?: Server;
}

/** What the host has shown a guest. */
export interface Invitation {
  readonly meeting: Meeting;
  readonly proposal: Proposal;
  readonly seats: readonly LobbySeat[];
}

/** A chain of contributions that has come from another client, and has not been checked yet. */
export interface KeyOffer {
  readonly chain: KeyChain;
  readonly from: Hex;
}

/** What a table has once its terms are final. */
export interface Started {
  readonly record: StartedRecord;
  /** The standing when the table was last open, until its sessions say more. */
  readonly remembered?: Standing;
}

/** The courtesy clock between players. It only says when a claim is offered; the chain's windows decide. */
export interface Clock {
  /** Names the wait that began at `since`. */
  readonly wait: string;
  readonly since: number;
  readonly goneSince: BySeat<number>;
  /** This device's time less the chain's, in milliseconds. */
  readonly skew: number;
}

/** Where the seats' signings up to this count are, and since when they have been on their way. */
export interface Dispatch {
  readonly signings: number;
  readonly delivery: Delivery;
  readonly since: number;
}

export interface MailState {
  /** All that waits at the relay has been handed over. */
  readonly isRead: boolean;
  /** The seats' signings that the relay holds, if it holds a slot of theirs. */
  readonly signings?: number;
  /** It holds this client's invitation, or its wish for a seat. */
  readonly isAtDoor?: boolean;
  /** The id of the chain of contributions that it holds from this client. */
  readonly keys?: Hex;
  readonly refusal?: MailRefusal;
}

/** What a table has while its sessions are open. */
export interface InPlay extends Started {
  /** One for each seat held here, in seat order. */
  readonly views: readonly SeatView[];
  readonly joinedAt: number;
  readonly clock: Clock;
  /** By seat, in a game with a clock. */
  readonly seatClocks?: readonly SeatClock[];
  readonly dispatch: Dispatch;
  /** When the gas reserve of a game with no stake falls due, until it is paid. */
  readonly reserveAt?: number;
  readonly misbehaving: SeatSet;
  readonly outcome?: Outcome;
}

export type LifePhase =
  // A guest, before it has a seat.
  | { readonly name: 'searching'; readonly visit: Visit }
  | ({ readonly name: 'vetting' | 'invited'; readonly visit: Visit } & Invitation)
  // A guest with a seat.
  | ({
      readonly name: 'seated';
      readonly record: TableRecord;
      readonly yours?: Seat;
      readonly offer?: KeyOffer;
      /** Final terms that have come before the last contributions to the keys that they name. */
      readonly early?: Start;
    } & Invitation)
  | ({ readonly name: 'checking'; readonly record: TableRecord; readonly start: Start } & Invitation)
  // The host, until the table is full.
  | {
      readonly name: 'hosting';
      readonly record: TableRecord & { readonly lobby: Lobby };
      readonly mayStart: boolean;
      readonly offer?: KeyOffer;
    }
  // Both, once the terms are final.
  | ({ readonly name: 'loading' | 'funding' | 'joining' } & Started)
  | ({ readonly name: 'playing' | 'sweeping' | 'over' } & InPlay)
  // Giving the table up: its sessions are closed, and then its accounts are emptied.
  | ({ readonly name: 'halting'; readonly reason: ClientError; readonly isDeleting: boolean } & InPlay)
  | { readonly name: 'leaving'; readonly record: TableRecord; readonly reason: ClientError }
  | {
      readonly name: 'stopped';
      readonly error: ClientError;
      readonly record?: TableRecord;
      readonly standing: Standing;
    };

export type PhaseNamed<Name extends LifePhase['name']> = LifePhase & { readonly name: Name };

/** Checks the offer, if there is one, and then perhaps adds this client's contribution. */
export interface KeysJob {
  readonly job: 'keys';
  readonly proposal: Proposal;
  readonly offer?: KeyOffer;
  readonly adds: boolean;
}

export interface KeysDone extends Pick<KeysJob, 'job' | 'offer'> {
  readonly result: KeyChain | KeyFault;
}

/** Slow work that the runner does. Each job is due for as long as the phase calls for it. */
export type Job =
  /** Loads the proposed game, and checks the proposal against this build. */
  | { readonly job: 'vet'; readonly proposal: Proposal; readonly seats: number }
  | KeysJob
  /** The host makes the final terms. */
  | { readonly job: 'draft'; readonly record: TableRecord & { readonly lobby: Lobby } }
  /** A guest checks them against the chain. */
  | { readonly job: 'check'; readonly start: Start; readonly proposal: Proposal; readonly hostKey: Hex }
  | { readonly job: 'load' | 'fund' | 'reserve' | 'join' | 'halt' | 'sweep'; readonly record: StartedRecord }
  | { readonly job: 'rematch'; readonly record: StartedRecord; readonly invitation?: Uint8Array };

export type Done =
  | KeysDone
  | { readonly job: 'vet' | 'check' | 'load' | 'fund' | 'reserve' | 'sweep' }
  | { readonly job: 'draft'; readonly start: Start }
  | { readonly job: 'join' | 'halt'; readonly views: readonly SeatView[] }
  | { readonly job: 'rematch'; readonly next: NextTable };

/** A job that has failed is begun again at `retryAt`, or on the player's word. */
export type JobState = 'running' | { readonly error: ClientError; readonly retryAt: number };

/** One client's part in one table. Only the phase's `record` survives a crash. */
export interface Life {
  readonly phase: LifePhase;
  readonly jobs: Readonly<Partial<Record<Job['job'], JobState>>>;
  /** Milliseconds since 1970, like `openedAt`. */
  readonly now: number;
  readonly openedAt: number;
  /** The keys of the clients that can be reached. */
  readonly peers: readonly Hex[];
  readonly isConnected: boolean;
  /** When it last connected; until it has, `openedAt`. */
  readonly connectedAt: number;
  readonly mail: MailState;
  /** Seconds after which bots go on without seats that keep them waiting. */
  readonly botPatience?: number;
  /** Someone looks at this table. Otherwise it is open only in the background. */
  readonly isAttended: boolean;
  /** Seats whose people are waiting for the device, so that their clocks stand still. */
  readonly covered: SeatSet;
  /** Something that went wrong, and stops nothing. */
  readonly notice?: ClientError;
}

/** What a player asks of a table. */
export type Request =
  | { readonly type: 'accept'; readonly held: HeldSeat; readonly seat?: Seat }
  | { readonly type: 'add-bot'; readonly held: HeldSeat; readonly seat: Seat }
  | { readonly type: 'free' | 'misbehave'; readonly seat: Seat }
  | { readonly type: 'undo'; readonly turn: number }
  | { readonly type: 'start' | 'leave' | 'delete' | 'retry' | 'claim' | 'rematch' | 'share' | 'export' };

export type TableEvent =
  | Request
  | { readonly type: 'tick' }
  | { readonly type: 'attended'; readonly isAttended: boolean }
  | { readonly type: 'covered'; readonly seats: SeatSet }
  /** `arrived` is new, or is back and may have missed something. */
  | {
      readonly type: 'peers';
      readonly peers: readonly Hex[];
      readonly isConnected: boolean;
      readonly arrived?: Hex;
    }
  | { readonly type: 'message'; readonly message: LobbyMessage; readonly from: Hex }
  | { readonly type: 'mail'; readonly mail: MailState }
  | { readonly type: 'turned-away'; readonly reason: ClosedReason; readonly from?: Hex }
  | { readonly type: 'views'; readonly views: readonly SeatView[] }
  /** Seats that are out have seen more of the game, and perhaps its end. */
  | { readonly type: 'watched'; readonly outcome?: Outcome }
  | ({ readonly type: 'done' } & Done)
  | { readonly type: 'failed'; readonly job: Job['job']; readonly error: ClientError }
  /** `fault`: the last event was not taken, since its `store` effect failed or it met a bug; or another copy is ahead. */
  | { readonly type: 'fault' | 'stop'; readonly error: ClientError };

/** Done in order. A `store` comes first, and unless it succeeds the table stays as it was. */
export type TableEffect =
  | { readonly type: 'store'; readonly record: TableRecord }
  | { readonly type: 'tell'; readonly to: Hex; readonly message: LobbyMessage }
  | ({ readonly type: 'begin' } & Job)
  | { readonly type: 'claim'; readonly seat: Seat }
  /** The seat says that its time has run out, and resigns. */
  | { readonly type: 'flag'; readonly seat: Seat }
  | { readonly type: 'put-out'; readonly seat: Seat; readonly seats: SeatSet }
  | { readonly type: 'rewind'; readonly turn: number }
  /** Closes the sessions and the room, and gives up the lease. */
  | { readonly type: 'close'; readonly removes: boolean }
  | { readonly type: 'refused'; readonly error: ClientError };
