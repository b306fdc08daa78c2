import {
  accept,
  blank,
  defineGame,
  draw,
  everyone,
  isAccepted,
  NOBODY,
  only,
  refuse,
  type Seat,
  type SeatSet,
  type Verdict,
} from '../../src/index.ts';
import { answer, move as movePiece, pass } from './hidden.ts';
import { checkMove, discloses, hiddenAfter, landing, swaps, throwOf, throwsAgain } from './movement.ts';
import { bit, GATE, OFF, SECOND_LIFE } from './squares.ts';
import { Board, Move, PIECES } from './state.ts';

/** With the quick start, each seat has two pieces off, two on the board, and one to hide on 15. */
function setup({ start }: { start: 'classic' | 'quick' }): Board {
  const board = { ...blank(Board), visible: [0b0101010101n, 0b1010101010n] };
  const visible = [bit(9) | bit(11), bit(10) | bit(12)];
  return start === 'quick' ? { ...board, phase: 'ready', visible, hiddenCount: [1, 1], off: [2, 2] } : board;
}

function awaited(board: Board): SeatSet {
  if (board.phase === 'ready') return everyone(2);
  if (board.phase === 'move') return only(board.mover);
  return board.phase === 'answer' ? only(1 - board.mover) : NOBODY;
}

function isChance(board: Board): boolean {
  return board.phase === 'throw';
}

function roll(board: Board, joint: bigint): Board {
  board.sticks = draw(joint, 0, 16);
  board.phase = 'move';
  return board;
}

function checkShown(board: Board, seat: Seat, { kind, from, distance, again }: Move): Verdict {
  const isHidden = kind === 'disclosed';
  const hides = board.hiddenCount[seat] > 0;
  if (distance === 0 || again !== throwsAgain(distance)) return refuse('wrong-throw');
  if (!hides && distance !== throwOf(board.sticks)) return refuse('wrong-throw');
  if (isHidden && !hides) return refuse('no-piece');
  const verdict = checkMove(board, seat, from, isHidden, distance);
  if (!isAccepted(verdict)) return verdict;
  return isHidden && !discloses(board, seat, from, distance) ? refuse('needless-disclosure') : accept();
}

function checkUnshown(board: Board, seat: Seat, { kind, from, distance, again }: Move): Verdict {
  if (from !== 0 || distance !== 0 || (again && kind !== 'quiet')) return refuse('unused-field');
  if (board.hiddenCount[seat] > 0) return accept();
  if (kind !== 'pass') return refuse('no-piece');
  for (let square = 1; square < OFF; square++) {
    if (isAccepted(checkMove(board, seat, square, false, throwOf(board.sticks)))) return refuse('must-move');
  }
  return accept();
}

function check(board: Board, seat: Seat, move: Move): Verdict {
  const answers = move.kind === 'hit' || move.kind === 'miss';
  if (answers === (board.phase === 'move')) return refuse(answers ? 'nothing-to-answer' : 'must-answer');
  const isShown = move.kind === 'visible' || move.kind === 'disclosed';
  return isShown ? checkShown(board, seat, move) : checkUnshown(board, seat, move);
}

function endThrow(board: Board, again: boolean): void {
  board.phase = 'throw';
  if (!again) board.mover = 1 - board.mover;
}

function takeAnswer(board: Board, seat: Seat, move: Move): void {
  if (move.kind === 'hit') board.visible[seat] = board.visible[seat] | bit(board.from);
  endThrow(board, throwsAgain(board.to - board.from));
  board.from = 0;
  board.to = 0;
}

function moveShown(board: Board, seat: Seat, { kind, from, distance, again }: Move): void {
  const to = landing(from, distance);
  const isSwap = swaps(board, seat, from, distance);
  const endsVisible = to === GATE || (kind === 'visible' && to !== SECOND_LIFE && to !== OFF);
  if (isSwap) board.visible[1 - seat] = (board.visible[1 - seat] ^ bit(to)) | bit(from);
  if (kind === 'visible') board.visible[seat] = board.visible[seat] ^ bit(from);
  if (endsVisible) board.visible[seat] = board.visible[seat] | bit(to);
  if (to === OFF) board.off[seat] = board.off[seat] + 1;

  if (board.off[seat] === PIECES) {
    board.phase = 'over';
  } else if (endsVisible && !isSwap && to > SECOND_LIFE && to < GATE && board.hiddenCount[1 - seat] > 0) {
    board.phase = 'answer';
    board.from = from;
    board.to = to;
  } else {
    endThrow(board, again);
  }
}

function step(board: Board, moves: Move[]): Board {
  if (board.phase === 'ready') return { ...board, phase: 'throw' };
  const seat = board.phase === 'answer' ? 1 - board.mover : board.mover;
  const move = moves[seat];
  board.hiddenCount[seat] = hiddenAfter(board, seat, move);
  if (board.phase === 'answer') takeAnswer(board, seat, move);
  else if (move.kind === 'visible' || move.kind === 'disclosed') moveShown(board, seat, move);
  else endThrow(board, move.again);
  return board;
}

function outcome(board: Board): number[] {
  return board.off.map((count) => (count === PIECES ? 1 : 0));
}

export default defineGame({
  name: 'zenet',
  seats: 2,
  state: Board,
  input: Move,
  options: { start: { values: ['classic', 'quick'] } },
  privately: { move: movePiece, pass, answer },
  setup,
  awaited,
  isChance,
  roll,
  check,
  step,
  outcome,
});
