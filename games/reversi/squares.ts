import { moves } from './bitboard.ts';
import type { Board } from './rules.ts';

/** Each square's bit in a bitboard. */
export const BITS: readonly bigint[] = Array.from({ length: 64 }, (_, square) => 1n << BigInt(square));

export function squareName(square: number): string {
  return 'abcdefgh'[square % 8] + (Math.floor(square / 8) + 1);
}

/** The squares of a bitboard, in ascending order. */
export function squaresOf(discs: bigint): number[] {
  const squares: number[] = [];
  for (const first of [0, 32]) {
    for (let half = Number(BigInt.asIntN(32, first ? discs >> 32n : discs)); half !== 0; half &= half - 1) {
      squares.push(first + 31 - Math.clz32(half & -half));
    }
  }
  return squares;
}

export function legalSquares({ discs, mover }: Board): number[] {
  return squaresOf(moves(discs[mover], discs[1 - mover], false));
}

/** The seat whose disc is on a square. */
export function ownerOf({ discs }: Board, square: number): number | undefined {
  if ((discs[0] & BITS[square]) !== 0n) return 0;
  return (discs[1] & BITS[square]) !== 0n ? 1 : undefined;
}
