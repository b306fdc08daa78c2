import { flips, moves } from '../../games/reversi/bitboard.ts';
import reversi from '../../games/reversi/rules.ts';
import { BITS, squaresOf } from '../../games/reversi/squares.ts';

/** Move paths from the opening, with a pass as a ply and a finished game as one leaf. */
export function perft(depth) {
  const count = (own, other, left) => {
    const squares = squaresOf(moves(own, other, false));
    if (left === 1) return squares.length || 1;
    if (squares.length === 0) return moves(other, own, true) === 0n ? 1 : count(other, own, left - 1);
    let paths = 0;
    for (const square of squares) {
      const flipped = flips(own, other, BITS[square]);
      paths += count(other ^ flipped, own | flipped | BITS[square], left - 1);
    }
    return paths;
  };
  return count(...reversi.setup({}, 2).discs, depth);
}
