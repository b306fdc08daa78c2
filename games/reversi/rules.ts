import {
  accept,
  array,
  bits,
  bool,
  defineGame,
  type Infer,
  NOBODY,
  only,
  refuse,
  type Seat,
  type SeatSet,
  struct,
  uint,
  type Verdict,
} from '../../src/index.ts';
import { countDiscs, flips, moves } from './bitboard.ts';

export const Board = struct({ mover: uint(1), over: bool, discs: array(bits(64), 2) });
export type Board = Infer<typeof Board>;

/** Squares count along the rows: a1 is 0, h1 is 7, h8 is 63. */
export const Placement = struct({ square: uint(63) });
export type Placement = Infer<typeof Placement>;

function setup(): Board {
  const [d4, e4, d5, e5] = [27n, 28n, 35n, 36n].map((square) => 1n << square);
  return { mover: 0, over: false, discs: [d5 | e4, d4 | e5] };
}

function awaited(board: Board): SeatSet {
  return board.over ? NOBODY : only(board.mover);
}

function check(board: Board, seat: Seat, { square }: Placement): Verdict {
  const placed = 1n << BigInt(square);
  const own = board.discs[seat];
  const other = board.discs[1 - seat];
  if (((own | other) & placed) !== 0n) return refuse('occupied');
  if (flips(own, other, placed) === 0n) return refuse('no-flip');
  return accept();
}

function step(board: Board, placements: Placement[]): Board {
  const seat = board.mover;
  const placed = 1n << BigInt(placements[seat].square);
  let own = board.discs[seat];
  let other = board.discs[1 - seat];
  const flipped = flips(own, other, placed);
  own |= flipped | placed;
  other ^= flipped;
  board.discs[seat] = own;
  board.discs[1 - seat] = other;
  if (moves(other, own, true) !== 0n) board.mover = 1 - seat;
  else board.over = moves(own, other, true) === 0n;
  return board;
}

function outcome(board: Board): number[] {
  const lead = countDiscs(board.discs[0]) - countDiscs(board.discs[1]);
  return [lead >= 0 ? 1 : 0, lead <= 0 ? 1 : 0];
}

export default defineGame({
  name: 'reversi',
  seats: 2,
  options: { colours: { values: ['tournament', 'casual'] } },
  state: Board,
  input: Placement,
  setup,
  awaited,
  check,
  step,
  outcome,
});
