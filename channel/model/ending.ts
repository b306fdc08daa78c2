import type { SeatSet } from '../../src/index.ts';

/**
 * - `opening`: collecting signatures on the opening state.
 * - `funding`: waiting for the stakes.
 * - `playing`: off chain.
 * - `refuting`: a dispute is open, and a later state may still replace its state.
 * - `forced`: playing through the chain.
 * - `ending`: a result is being signed or settled.
 * - `out`: this seat is out while others play on.
 * - `closed`: nothing more will happen.
 */
export type Phase = 'opening' | 'funding' | 'playing' | 'refuting' | 'forced' | 'ending' | 'out' | 'closed';

export type OfferKind = 'draw' | 'abort';

export const ENDING_KINDS = ['rules', 'forfeit', 'agreed', 'abort', 'expired', 'abandoned'] as const;

export interface Ending {
  /**
   * `rules`: played to its end. `forfeit`: ended by a resignation or a timeout. `agreed`: a draw. `expired`: it
   * never started. `abandoned`: the rules could not finish it, so the stakes go back.
   */
  readonly kind: (typeof ENDING_KINDS)[number];
  readonly shares: readonly number[];
}

/** Seats that gave a game up. */
export interface Forfeit {
  readonly seats: SeatSet;
  /** Missing where this client did not see it happen. `put-out`: on the others' word, in a game with no stake. */
  readonly how?: 'resigned' | 'timed-out' | 'put-out';
}

/** An ending, with who caused it. */
export interface Outcome extends Ending {
  readonly forfeit?: Forfeit;
}
