import { accept, refuse, type Seat, type Verdict } from '../../src/index.ts';
import { GATE, holds, LAYER, OFF, SECOND_LIFE, WATER } from './squares.ts';
import type { Board, Move } from './state.ts';

/** The throw for each fall of the four sticks: the number of marked sides, and 5 for none. */
const THROWS = [5, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

export function throwOf(sticks: number): number {
  return THROWS[sticks];
}

export function throwsAgain(distance: number): boolean {
  return distance === 1 || distance >= 4;
}

/** Where a move ends: on 15 after a fall into the water, and on `OFF` when it bears off. */
export function landing(from: number, distance: number): number {
  return from + distance === WATER ? SECOND_LIFE : from + distance;
}

export function overshoots(from: number, distance: number): boolean {
  if (from < GATE) return from + distance > GATE;
  return from > GATE && from + distance !== OFF;
}

/** Whether the move lands on a visible enemy, other than by way of the water. */
export function swaps(board: Board, seat: Seat, from: number, distance: number): boolean {
  return holds(board.visible[1 - seat], from + distance);
}

/** Whether the visible board lets the piece on `from` move. Whether a hidden one is there, it can't say. */
export function checkMove(
  board: Board,
  seat: Seat,
  from: number,
  isHidden: boolean,
  distance: number,
): Verdict {
  const own = board.visible[seat];
  const enemy = board.visible[1 - seat];
  if (!holds(isHidden ? LAYER : own, from)) return refuse('no-piece');
  if (overshoots(from, distance)) return refuse('overshoot');
  const to = landing(from, distance);
  if (holds(own, to)) return refuse('own-piece');
  if (!swaps(board, seat, from, distance)) return accept();
  if (to >= GATE) return refuse('safe');
  if (holds(enemy, to - 1) || holds(enemy, to + 1)) return refuse('protected');
  if (isHidden && holds(own | enemy, from)) return refuse('ambush-blocked');
  return accept();
}

/** Whether the other seat sees where a hidden piece's move starts and ends. */
export function discloses(board: Board, seat: Seat, from: number, distance: number): boolean {
  return from + distance === GATE || swaps(board, seat, from, distance);
}

/** How many pieces the seat hides once `move` is played. */
export function hiddenAfter(board: Board, seat: Seat, move: Move): number {
  const count = board.hiddenCount[seat];
  const to = landing(move.from, move.distance);
  if (move.kind === 'visible' && to === SECOND_LIFE) return count + 1;
  if (move.kind === 'hit' || (move.kind === 'disclosed' && to === GATE)) return count - 1;
  return count;
}
