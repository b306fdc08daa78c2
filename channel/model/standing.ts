import type { Address } from 'viem';
import type { StepKind } from '../../src/engine/steps.ts';
import { NOBODY, type Seat, type SeatSet } from '../../src/index.ts';
import type { Forfeit, OfferKind, Outcome } from './ending.ts';
import { splitPot } from './payouts.ts';
import type { BySeat } from './statements.ts';
import type { TimeLeft } from './time-control.ts';

export type Action =
  'accept' | 'leave' | 'delete' | 'abort' | 'draw' | 'resign' | 'undo' | 'claim' | 'rematch' | 'export';

/** The next moment at which something changes unless `seats` act. Times are milliseconds since 1970. */
export interface Deadline {
  readonly at: number;
  /** `claim`: the game may be claimed. `forfeit`: they lose it. `refund` and `abandon`: the stakes go back. */
  readonly brings: 'claim' | 'forfeit' | 'refund' | 'abandon';
  readonly seats: SeatSet;
  /** While a dispute's state can be refuted: when that ends, and they can move. */
  readonly playOpensAt?: number;
}

/** Where what the seats held here have signed is: with all who need it, at the relay, or only on this device. */
export type Delivery = 'reached' | 'mailed' | 'unsent';

export interface Money {
  /** Wei a seat. */
  readonly stake: bigint;
  /**
   * Where the money of the seats held here is.
   * - `unpaid`: still in the purse.
   * - `accounts`: in the seats' own accounts, on its way in.
   * - `adjudicator`: in the game.
   * - `returning`: the game is over, and the accounts are not emptied yet.
   * - `paid`: where it stays.
   */
  readonly place: 'unpaid' | 'accounts' | 'adjudicator' | 'returning' | 'paid';
  /** What the seats held here, bots too, have paid in and can still lose. */
  readonly atStake: bigint;
  /** Wei by seat, once the chain has paid. */
  readonly payouts?: readonly bigint[];
  /** Wei whose transfer failed, and that the adjudicator still holds. */
  readonly owed: bigint;
  /** The address in the terms that winnings go to. None where they follow the seat, to the purse of its device. */
  readonly fixedPayout?: Address;
  /** The seat has been on another device, whose purse `fixedPayout` may be. */
  readonly hasMoved?: boolean;
}

/** How far a table's own keys have got, until its terms are final. */
export interface KeyProgress {
  /** The seats whose contributions the host has taken. */
  readonly added: SeatSet;
  /** This client's part. It is `awaiting` while the host's chain has not got here. */
  readonly own: 'awaiting' | 'adding' | 'checking' | 'added';
}

/** Where a table stands. Every screen and command words this one value, and works nothing out for itself. */
export interface Standing {
  /**
   * - Before the game: `searching`, `invited`, `seating`, `starting`, `opening`, `funding`.
   * - In it: `playing`, `claiming`, `refuting`, `forced`, `settling`, and `out` while others play on.
   * - After it: `over`, `leaving`, `cancelled`, `moved` to another device, or `wiped` with its devnet.
   */
  readonly stage:
    | 'searching'
    | 'invited'
    | 'seating'
    | 'starting'
    | 'opening'
    | 'funding'
    | 'playing'
    | 'claiming'
    | 'refuting'
    | 'forced'
    | 'settling'
    | 'out'
    | 'over'
    | 'leaving'
    | 'cancelled'
    | 'moved'
    | 'wiped';
  /** By seat; empty for an open seat. */
  readonly names: readonly string[];
  /** The seats that people play here. None for a spectator or a replay from a file. */
  readonly mine: readonly Seat[];
  /** Before the start: this client has made the table. */
  readonly isHost?: boolean;
  readonly keys?: KeyProgress;
  /** The seats that bots play here. This client pays their stakes, and gets their winnings. */
  readonly bots: readonly Seat[];
  /** The latest firm turn, when its wait began, and what the next step is for. */
  readonly turn: number;
  readonly since?: number;
  readonly step?: StepKind;
  /** Those of `mine` that can choose now. */
  readonly toChoose: SeatSet;
  readonly isProving?: boolean;
  readonly awaited: SeatSet;
  readonly awaitedFor?: 'player' | 'input' | 'signature' | 'stake' | 'result' | 'resume' | 'finality';
  /** By seat: when an awaited seat's time runs out. */
  readonly clocks: BySeat<number>;
  /** In a game with a clock: by seat, what it shows, and the seats whose time is gone. */
  readonly times?: readonly TimeLeft[];
  readonly outOfTime?: SeatSet;
  /** Seats that can't be reached, and those of them that have said that they won't be back. */
  readonly away: SeatSet;
  readonly departed: SeatSet;
  /** Set while a seat is away. */
  readonly delivery?: Delivery;
  /** Something that was signed here is neither acknowledged nor mailed, even if all seem to be here. */
  readonly isInFlight?: boolean;
  /** Mail from a seat that is away may still change all this. */
  readonly isCatchingUp?: boolean;
  /** This client has lost its own connection. */
  readonly isOffline?: boolean;
  readonly out: SeatSet;
  /** Those of `out` that the others have put out, and that have not forfeited by this client's last state. */
  readonly putOut?: SeatSet;
  /** With no stake: the seats that have asked to play on without those of `deadline`. */
  readonly wishers?: SeatSet;
  /** Seats held here that were told to misbehave, to show a dispute. */
  readonly misbehaving: SeatSet;
  /** Seats that have resigned, and are not out yet. */
  readonly resigned: SeatSet;
  /** Set if the latest step was a forfeit. */
  readonly forfeit?: Forfeit;
  /** These three are only asked for. `unsigned` must still sign `expected`. */
  readonly offer?: { readonly kind: OfferKind; readonly seats: SeatSet };
  readonly expected?: { readonly outcome: Outcome; readonly unsigned: SeatSet };
  readonly rematch: SeatSet;
  /** The id of the rematch's table, once there is one. */
  readonly nextTable?: string;
  /** Final: it never changes once it is set. */
  readonly outcome?: Outcome;
  readonly deadline?: Deadline;
  /** Seconds from a claim until those who have not moved forfeit. None where a claim puts them out at once. */
  readonly claimSeconds?: number;
  /** A transaction that a dispute calls for is not mined yet. */
  readonly isSending?: boolean;
  /** The open dispute is this client's own. */
  readonly isClaimant?: boolean;
  /** None where nothing is staked. */
  readonly money?: Money;
  readonly actions: readonly Action[];
  /**
   * What closing the page would put at risk; none when it is safe to leave.
   * `bots`: bots run here, and would forfeit. `others`: nothing of one's own, but the others would have to wait.
   */
  readonly risk?: 'stake' | 'game' | 'bots' | 'others';
  /** At a table whose players come and go: the seconds within which to be back. Until then `risk` costs nothing. */
  readonly returnWithin?: number;
  /** What holds the table up, for the player. */
  readonly trouble?: string;
}

/** A standing in which nothing is going on. */
export function bareStanding(stage: Standing['stage'], names: readonly string[]): Standing {
  return {
    stage,
    names,
    mine: [],
    bots: [],
    turn: 0,
    toChoose: NOBODY,
    awaited: NOBODY,
    clocks: [],
    away: NOBODY,
    departed: NOBODY,
    out: NOBODY,
    misbehaving: NOBODY,
    resigned: NOBODY,
    rematch: NOBODY,
    actions: [],
  };
}

/** What the chain pays for a final outcome. A game that never started pays nothing: its stakes only go back. */
export function payoutsOf(stake: bigint, outcome: Outcome | undefined): bigint[] | undefined {
  return outcome?.shares.some(Boolean) ? splitPot(stake, outcome.shares) : undefined;
}
