import { features, findFeatures } from './features.ts';

/** Two for each feature's slot, in quarters of a disc: its worth on an empty board, and on a full one. */
export type Weights = Int8Array;

/** One disc of the final lead, in the whole numbers that the search works with: four quarters, by 64 squares. */
export const DISC = 256;

/** The final lead that the seat to move may expect. */
export function guess(
  weights: Weights,
  ownTop: number,
  ownBottom: number,
  otherTop: number,
  otherBottom: number,
): number {
  const empties = findFeatures(ownTop, ownBottom, otherTop, otherBottom);
  let early = 0;
  let late = 0;
  for (let at = 0; at < features.length; at++) {
    early += weights[2 * features[at]];
    late += weights[2 * features[at] + 1];
  }
  return Math.max(-63 * DISC, Math.min(63 * DISC, early * empties + late * (64 - empties)));
}
