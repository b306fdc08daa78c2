/** What transactions take. Rollups charge for their bytes as well as their gas. */
export interface Work {
  readonly gas: bigint;
  readonly bytes: number;
}

/** A signed transaction with no data, rounded up. */
export const ENVELOPE_BYTES = 128;

/** What a seat's account holds for a dispute: opening one, and a dozen moves with proofs. */
export const RESERVE: Work = { gas: 6_000_000n, bytes: 32_000 };

/** Whole transactions, rounded up from measurements, for showing a cost before there is a call to estimate. */
export function typicalGas(seats: number): Record<'deposit' | 'settle' | 'dispute', number> {
  return { deposit: 52_000, settle: 41_000 + 5_500 * seats, dispute: 75_000 + 135_000 * (seats - 1) };
}

/** What a move on chain costs beyond the referee's work: the transaction with the adjudicator's part, and a proof. */
export const MOVE_GAS = { adjudicator: 87_000, proof: 270_000 } as const;
