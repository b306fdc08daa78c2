import { bottomBit, countBits, discLead, firstSquare, flipsOf, rest, topBit } from './halves.ts';

const LEFT = 0x0f0f0f0f;

/** The empty squares of a half whose quarter of the board has an odd number of them. */
function inOddQuarters(empty: number): number {
  return (empty & LEFT & -(countBits(empty & LEFT) & 1)) | (empty & ~LEFT & -(countBits(empty & ~LEFT) & 1));
}

/**
 * The final lead in discs, by alpha-beta. With so few squares left, trying each costs less than listing the moves.
 * Those in odd quarters go first, since the last move in a region tends to be the good one.
 */
export function solveLastSquares(
  ownTop: number,
  ownBottom: number,
  otherTop: number,
  otherBottom: number,
  alpha: number,
  beta: number,
  hasPassed: boolean,
): number {
  const emptyTop = ~(ownTop | otherTop);
  const emptyBottom = ~(ownBottom | otherBottom);
  if ((emptyTop | emptyBottom) === 0) return discLead(ownTop, ownBottom, otherTop, otherBottom);
  const oddTop = inOddQuarters(emptyTop);
  const oddBottom = inOddQuarters(emptyBottom);
  let best = -65;
  for (let round = 0; round < 2; round++) {
    let leftTop = round === 0 ? oddTop : emptyTop ^ oddTop;
    let leftBottom = round === 0 ? oddBottom : emptyBottom ^ oddBottom;
    while ((leftTop | leftBottom) !== 0) {
      const square = firstSquare(leftTop, leftBottom);
      leftTop ^= topBit(square);
      leftBottom ^= bottomBit(square);
      const top = flipsOf(ownTop, ownBottom, otherTop, otherBottom, square);
      const { bottom } = rest;
      if ((top | bottom) === 0) continue;
      const movedTop = ownTop | top | topBit(square);
      const movedBottom = ownBottom | bottom | bottomBit(square);
      const floor = Math.max(alpha, best);
      const reply = solveLastSquares(
        otherTop ^ top,
        otherBottom ^ bottom,
        movedTop,
        movedBottom,
        -beta | 0,
        -floor | 0,
        false,
      );
      best = Math.max(best, -reply | 0);
      if (best >= beta) return best;
    }
  }
  if (best > -65) return best;
  if (hasPassed) return discLead(ownTop, ownBottom, otherTop, otherBottom);
  return -solveLastSquares(otherTop, otherBottom, ownTop, ownBottom, -beta | 0, -alpha | 0, true) | 0;
}
