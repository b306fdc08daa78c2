import { GATE, holds, OFF, squaresOf } from './squares.ts';
import { type Board, PIECES } from './state.ts';

/** The board as one seat knows it: the other seat's `hidden` squares are empty here. */
export interface Guess {
  readonly board: Board;
  readonly hidden: readonly bigint[];
}

// These weights are rounded from a fit to self-play, in hundredths of the log odds of winning.

/** A piece is worth its square's number, but for these. From 25 it needs a 1, the throw that also drowns a piece on 26. */
const WORTH: Record<number, number> = {
  23: 25,
  24: 28,
  25: 21,
  [GATE]: 35,
  28: 51,
  29: 61,
  30: 69,
  [OFF]: 60,
};
const WORTH_UNSEEN = 18;
const COST_OF_HIDING = 3;
const WORTH_OF_PAIR = 1;
const WORTH_OF_TURN = 3;
/** By the count of runners, which are the pieces short of 26. Few runners mean few choices, and none mean no risk. */
const WORTH_OF_RUNNERS = [106, -35, -46, -33, -11, 18];
/** Holding 26 blocks the other seat, and is safe while a runner can take a throw of 1. */
const WORTH_OF_GATE = [-60, 9, 15, 20, 24];
const COST_OF_LAST_RUNNER_ON_25 = 12;

function worthOf({ board, hidden }: Guess, seat: number): number {
  const visible = squaresOf(board.visible[seat]);
  const seen = squaresOf(hidden[seat]);
  let runners = board.hiddenCount[seat];
  let worth = board.off[seat] * WORTH[OFF] + (runners - seen.length) * WORTH_UNSEEN;
  for (const square of seen) worth += (WORTH[square] ?? square) - COST_OF_HIDING;
  for (const square of visible) {
    worth += WORTH[square] ?? square;
    if (square < GATE) runners++;
    if (square < GATE && visible.includes(square + 1)) worth += WORTH_OF_PAIR;
  }
  if (visible.includes(GATE)) {
    worth += WORTH_OF_GATE[runners];
    if (runners === 1 && holds(board.visible[seat] | hidden[seat], GATE - 1))
      worth -= COST_OF_LAST_RUNNER_ON_25;
  }
  return worth + WORTH_OF_RUNNERS[runners] + (board.mover === seat ? WORTH_OF_TURN : 0);
}

export function winningChance(guess: Guess, seat: number): number {
  if (guess.board.phase === 'over') return guess.board.off[seat] === PIECES ? 1 : 0;
  return 1 / (1 + Math.exp((worthOf(guess, 1 - seat) - worthOf(guess, seat)) / 100));
}
