import type { Played } from '../engine/played.ts';
import type { Seat } from '../subset/seats.ts';
import type { Options } from './options.ts';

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

/** A game in words, for people. The front page loads every guide, so a guide imports no view or circuit. */
export interface Guide<State = unknown, Input = unknown> {
  readonly title: string;
  readonly tagline: string;
  /** An SVG document for the game's card. */
  readonly cover?: string;
  readonly sheet: readonly GuideSection[];
  /** A sentence for each reason that `check` or `conceal` gives. */
  readonly reasons: Readonly<Record<string, string>>;
  /** Labels for options, and for their values. */
  readonly options?: Readonly<Record<string, { label: string; values?: Readonly<Record<string, string>> }>>;
  seat(seat: Seat, options: Options): SeatLook;
  /** Public points by seat, where more is better; shown at the table and in the replay's graph. */
  score(state: State, seats: number): number[];
  /** The step for the move list (`short`) and the screen reader (`spoken`); undefined to leave it out. */
  describe(
    step: Played<State, Input>,
    names: readonly string[],
  ): { short: string; spoken: string; seat?: Seat } | undefined;
}
