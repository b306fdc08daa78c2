import type { Played } from '../engine/played.ts';
import type { Seat } from '../subset/seats.ts';
import type { Options, OptionValue } from './options.ts';
import type { OpeningsIn } from './secrets.ts';

export interface SeatLook {
  /** Such as "White". */
  readonly name: string;
  /** A CSS colour. */
  readonly colour: string;
}

export interface GuideSection {
  readonly heading: string;
  readonly text: string;
  /** A small SVG document. */
  readonly picture?: string;
}

/** Labels for an option, and for its values. */
export interface OptionWords {
  readonly label: string;
  readonly values?: Readonly<Record<string, string>>;
  /** The value that the page offers first, if not the game's default. */
  readonly suggested?: OptionValue;
  /** The form leaves it at its default. Commands and programs can still set it. */
  readonly isUnasked?: boolean;
}

/** What a long game asks of one seat, if all of it is played on chain. */
export interface Workload {
  /** Of the whole game, with those that throws and seals take. */
  readonly steps: number;
  /** The seat's own, and how many of them have a proof. */
  readonly inputs: number;
  readonly proofs: number;
  /** The referee's work in all, for those steps and inputs. */
  readonly refereeGas: number;
}

/** What the general view and the move list can't tell from the schemas. The board is the state's first grid. */
export interface Hints {
  /** By name, what to draw in a grid's cell that has that name. A cell that also has a seat is in its colour. */
  readonly glyphs?: Readonly<Record<string, string>>;
  /** Such as "e4", for the board's squares, which count along the rows. */
  squareName?(square: number): string;
  /** Seat 0 sits at the board's first row and seat 1 at its last, and each sees its own side at the bottom. */
  readonly facesSeats?: boolean;
  readonly isChequered?: boolean;
  /** The names of the state's fields that are not shown, at any depth. */
  readonly leaveOut?: readonly string[];
}

/** A game in words, for people. The front page loads every guide, so a guide imports no view or circuit. */
export interface Guide<State = unknown, Input = unknown> {
  readonly title: string;
  readonly tagline: string;
  /** An SVG document for the game's card. */
  readonly cover?: string;
  readonly sheet: readonly GuideSection[];
  /** A sentence for each reason that `check` or `conceal` gives. */
  readonly reasons: Readonly<Record<string, string>>;
  readonly hints?: Hints;
  readonly options?: Readonly<Record<string, OptionWords>>;
  /** For telling a player what a dispute could cost. */
  workload?(options: Options, seats: number): Workload;
  seat(seat: Seat, options: Options): SeatLook;
  /** Public points by seat, where more is better; shown at the table and in the replay's graph. */
  score(state: State, seats: number): number[];
  /** For reviews, in the units of the bot's `appraise`: the lead that all but decides a game, and such as "3 discs". */
  readonly leads?: { readonly clear: number; name(lead: number): string };
  /** The step for the move list (`short`) and the screen reader (`spoken`); undefined to leave it out. */
  describe(
    step: Played<State, Input>,
    names: readonly string[],
    /** Only in a replay with its fog lifted. */
    openingsIn?: OpeningsIn,
  ): { short: string; spoken: string; seat?: Seat } | undefined;
}
