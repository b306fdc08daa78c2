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
