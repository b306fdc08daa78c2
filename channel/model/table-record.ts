import type { Hex } from 'viem';
import type { BotLevel, Seat } from '../../src/index.ts';
import type { KeyChain } from '../../src/proving/table-keys/key-chain.ts';
import type { ClientErrorCode } from './client-error.ts';
import type { LobbySeat, Proposal } from './proposal.ts';
import type { Server } from './server-config.ts';
import type { Identity } from './signing/identity.ts';
import type { BySeat } from './statements.ts';
import type { SeatTerms, Terms } from './terms.ts';
import type { SeatClock } from './time-control.ts';

/** A seat that this client holds, or has asked for. */
export interface HeldSeat {
  readonly identity: Identity;
  readonly entry: SeatTerms;
  readonly bot?: BotLevel;
}

/** How the seats find each other. */
export interface Meeting {
  readonly secret: Uint8Array;
  /** With the host's key, it hashes to the secret. */
  readonly salt: Uint8Array;
  readonly hostKey: SeatTerms['key'];
  /** By copy and paste, with no server. */
  readonly pasted: boolean;
}

export interface Occupant {
  readonly kind: Exclude<LobbySeat['kind'], 'open'>;
  readonly entry: SeatTerms;
  readonly level?: BotLevel;
}

/** The host's view of who sits where. */
export interface Lobby {
  /** By seat, with a gap for an open one. */
  readonly seats: readonly (Occupant | undefined)[];
  /** The keys of guests whose seats the host has freed. */
  readonly removed: readonly Hex[];
  readonly manualStart: boolean;
  /** The clients whose contributions are in the record's `keys`, in their order. */
  readonly contributors?: readonly Hex[];
  /** Whose contribution was last refused, and why. */
  readonly keyTrouble?: string;
}

/** The host's last word. */
export interface Start {
  readonly terms: Terms;
  /** For each seat that the host's client holds, that seat's signature on `heldByDigest`. */
  readonly heldByHost: BySeat<Uint8Array>;
  /** With the channel id it gives the watch link. Only seats know it, so the play link does not lead there. */
  readonly watchSalt: Uint8Array;
}

/** The table that a rematch is played at. */
export interface NextTable {
  readonly id: string;
  /** Its link's secret. None for a local game. */
  readonly secret?: Uint8Array;
}

export interface Rematch {
  /** When this client's player asked for it. */
  readonly askedAt?: number;
  /** The other clients that have. */
  readonly wanted?: readonly Hex[];
  /** The secret of the host's new table, and that table once it is open here. */
  readonly invitation?: Uint8Array;
  readonly next?: NextTable;
}

/** The steps that a local game starts with: for each, the encoded inputs by seat. */
export type Prelude = readonly (readonly (Uint8Array | undefined)[])[];

/** A client's part in one game, apart from what its seats sign. It is stored before any of it is announced. */
export interface TableRecord {
  /** Version 2 adds a table's own keys, and 3 a clock. A record with neither stays at 1, which every release reads. */
  readonly version: 1 | 2 | 3;
  readonly id: string;
  /** Milliseconds since 1970. */
  readonly created: number;
  readonly proposal: Proposal;
  /** The first one's key names this client in the room. */
  readonly held: readonly HeldSeat[];
  /** None for a local game. */
  readonly meeting?: Meeting;
  /** As it was when the game was made; none for a game that needs neither relay nor chain. */
  readonly server?: Server;
  readonly prelude?: Prelude;
  /** The host's. */
  readonly lobby?: Lobby;
  /** A guest's: the seats as it last saw them, the one that it insists on, and the hashes of its contributions. */
  readonly guest?: {
    readonly seats: readonly LobbySeat[];
    readonly seat?: Seat;
    readonly contributed?: readonly Hex[];
  };
  /** The table's own proving keys, as far as they are made and checked. They are dropped when the game is over. */
  readonly keys?: KeyChain;
  /** Set once the terms are final, and a guest's client has checked them. */
  readonly start?: Start;
  /** In a game with a clock, as of the last time that one of those held here started or stopped. */
  readonly seatClocks?: readonly SeatClock[];
  /** The purse has paid this client's stakes and gas reserves. */
  readonly funded?: boolean;
  /** When the purse was last asked for payments that it has neither made nor refused. They may still arrive. */
  readonly unanswered?: readonly number[];
  /** The accounts have been emptied after the game. */
  readonly swept?: boolean;
  readonly finishedAt?: number;
  readonly rematch?: Rematch;
  readonly spectators?: boolean;
  /** The keys of clients that have said that they left this table for good. */
  readonly departed?: readonly Hex[];
  /** Why the table will never be played out. Its accounts are emptied, and then it is deleted. */
  readonly calledOff?: { readonly code: ClientErrorCode; readonly message: string };
  /** How many times the seats have moved between devices. */
  readonly moves?: number;
  /** The seats must not be played from here: they were exported, their import is incomplete, or another copy is ahead. */
  readonly away?: 'exported' | 'importing' | 'overtaken';
}

export type StartedRecord = TableRecord & { readonly start: Start };

export const firstVersionFor = ({ clock }: Proposal): TableRecord['version'] => (clock ? 3 : 1);

/** -1 for a guest that has not been told its seat yet. */
export function seatIn({ start, lobby, guest }: TableRecord, { entry }: HeldSeat): Seat {
  const entries = start?.terms.seats ?? lobby?.seats.map((occupant) => occupant?.entry);
  return entries?.findIndex((other) => other?.key === entry.key) ?? guest?.seat ?? -1;
}

/** The seats that people play at this client, or with `areBots` those that its bots play. */
export function seatsHeld(record: TableRecord, areBots = false): Seat[] {
  const seats = record.held.filter(({ bot }) => Boolean(bot) === areBots).map((held) => seatIn(record, held));
  return seats.filter((seat) => seat >= 0).sort();
}

/** Whether the seat's winnings go to its own account, from where the device that holds the seat collects them. */
export function followsSeat({ entry }: HeldSeat): boolean {
  return entry.payout === entry.account;
}

/** Whether the seats meet at a server's relay, and not at one device or by copy and paste. */
export function isRelayed({ meeting }: TableRecord): boolean {
  return meeting !== undefined && !meeting.pasted;
}

const LEAST_LINGERING_MS = 3_600_000;

/** How long a finished table listens for a rematch, and how long a wish for one lasts. */
export function lingeringMs({ proposal }: TableRecord): number {
  return Math.max(LEAST_LINGERING_MS, 1000 * proposal.moveWindow);
}
