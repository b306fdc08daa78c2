import type { Guide, OpeningsIn, Played } from '../../src/index.ts';
import type { Opening } from './hidden.ts';
import { landing, swaps, throwOf } from './movement.ts';
import { COLOURS, cover, strip, throws } from './pictures.ts';
import { OFF, SECOND_LIFE, squaresOf, WATER } from './squares.ts';
import type { Board, Move } from './state.ts';

/** The middle of the hidden squares, where the score counts a hidden piece. */
const UNSEEN_SQUARE = 20;
/** The odd and the even squares up to 10. */
const START_SUMS = [25, 30];

interface Words {
  readonly short: string;
  /** Follows the seat's name. */
  readonly spoken: string;
}

function describeShown(board: Board, seat: number, { kind, from, distance }: Move): Words {
  const to = landing(from, distance);
  if (to === OFF) return { short: `${from}–off`, spoken: `bears off from ${from}.` };
  if (from + distance === WATER) {
    return { short: `${from}–water`, spoken: 'falls into the water, and returns to 15, hidden.' };
  }
  const isSwap = swaps(board, seat, from, distance);
  const short = `${from}${isSwap ? '×' : '–'}${to}`;
  if (kind === 'disclosed') {
    const spoken = isSwap
      ? `ambushes ${to} from ${from}, and stays hidden.`
      : `comes out of hiding, from ${from} to ${to}.`;
    return { short, spoken };
  }
  const swap = isSwap ? `, sending a piece back to ${from}` : '';
  return {
    short,
    spoken: `moves from ${from} to ${to}${swap}${to === SECOND_LIFE ? ', and turns hidden' : ''}.`,
  };
}

/** Only its owner's openings, before and after, tell which hidden piece has moved. */
function describeQuiet([before, after]: readonly (Opening | undefined)[]): Words {
  if (!before || !after) return { short: 'hidden', spoken: 'moves a hidden piece.' };
  const [[from], [to]] = [before.hidden & ~after.hidden, after.hidden & ~before.hidden].map(squaresOf);
  return { short: `(${from}–${to})`, spoken: `moves a hidden piece from ${from} to ${to}.` };
}

function describeMove(board: Board, seat: number, move: Move): Words {
  switch (move.kind) {
    case 'hit':
      return { short: `hit ${board.to}`, spoken: `is found on ${board.to}, and goes back to ${board.from}.` };
    case 'miss':
      return { short: `miss ${board.to}`, spoken: `has nothing hidden on ${board.to}.` };
    case 'pass': {
      const thrown = board.hiddenCount[seat] === 0 ? ` with a ${throwOf(board.sticks)}` : '';
      return { short: 'pass', spoken: `has no move${thrown}, and passes.` };
    }
    default:
      return describeShown(board, seat, move);
  }
}

function describe(
  { before, after, inputs }: Played<Board, Move>,
  names: readonly string[],
  openingsIn?: OpeningsIn,
): (Words & { seat: number }) | undefined {
  const seat = inputs.findIndex((input) => input !== undefined);
  const move = inputs[seat];
  if (!move || before.state.phase === 'ready') return undefined;
  const openingIn = (position: typeof before): Opening | undefined =>
    openingsIn?.(position)[seat] as Opening | undefined;
  const { short, spoken } =
    move.kind === 'quiet'
      ? describeQuiet([before, after].map(openingIn))
      : describeMove(before.state, seat, move);
  const again = move.again && after.state.phase !== 'over' ? ` ${names[seat]} throws again.` : '';
  return { seat, short, spoken: `${names[seat]} ${spoken}${again}` };
}

/** How many squares a seat's pieces have come from where they started. */
function progress(board: Board, seat: number): number {
  const unseen = board.off[seat] * OFF + board.hiddenCount[seat] * UNSEEN_SQUARE - START_SUMS[seat];
  return squaresOf(board.visible[seat]).reduce((sum, square) => sum + square, unseen);
}

const guide: Guide<Board, Move> = {
  title: 'Zenet',
  tagline: 'An ancient race in which your pieces turn invisible.',
  cover: cover(),
  options: {
    start: {
      label: 'Start',
      values: { quick: 'Quick: three pieces each', classic: 'Classic: all five' },
      suggested: 'quick',
    },
  },
  workload: () => ({ steps: 550, inputs: 400, proofs: 120, refereeGas: 17_000_000 }),
  sheet: [
    {
      heading: 'Throw and race',
      text: 'Move one piece forward by the number of marked sticks, or by 5 if none is marked. After a 1, 4 or 5 you throw again. You must move if you can, and never onto your own piece. The first to bear off all five wins; the score only shows how far your pieces have come.',
      picture: throws(),
    },
    {
      heading: 'Swap',
      text: 'Land on an enemy to send it back to where you came from. Two enemies side by side protect each other, and one on 26 or beyond is safe.',
      picture: strip(5, 'c.s.ss', [5, 7]),
    },
    {
      heading: 'Vanish on 15',
      text: 'A piece that lands on 15 turns hidden until it lands on 26. In a quick start, each of you begins with one there. While you hide a piece, only you see your throws. Your opponent learns how many you hide, but not where.',
      picture: strip(13, 'c...C.', [13, 15]),
    },
    {
      heading: 'Ambush and hit',
      text: 'A hidden piece can swap, unless a visible piece shares its square. That gives its place away. Land a visible piece on a hidden enemy from 16 to 25, and the enemy is hit: it shows, and goes back to where you came from.',
      picture: strip(17, '.C..s.', [18, 21]),
    },
    {
      heading: 'The way out',
      text: 'Every piece must land on 26 exactly. From there a 5 bears off, and a 1 falls into the water and returns to 15. From 28, 29 and 30 you bear off with exactly 3, 2 and 1.',
      picture: strip(25, '.c...s', [26, 29]),
    },
  ],
  reasons: {
    'not-your-turn': 'It is not your turn.',
    'no-piece': 'You have no piece there. Choose one that is lit.',
    'own-piece': 'That would land on your own piece.',
    protected: 'The piece there is protected by its neighbour.',
    safe: 'The piece there is safe: nothing on 26 or beyond can be swapped.',
    'ambush-blocked': "A hidden piece can't ambush while a visible piece shares its square.",
    overshoot: 'That piece needs an exact throw: onto 26, or off the board from 28, 29 or 30.',
    'must-move': "You have a move, so you can't pass.",
    'game-over': 'The game is over.',
    'must-answer': 'Your page is still answering the last move.',
    'nothing-to-answer': 'There is no move to answer.',
    'wrong-throw': "That move doesn't match the throw.",
    'needless-disclosure': 'That hidden move should have stayed hidden.',
    'unused-field': 'That move says more than it may.',
  },
  seat: (seat) => ({ name: seat === 0 ? 'Cones' : 'Spools', colour: COLOURS[seat] }),
  score: (board) => [progress(board, 0), progress(board, 1)],
  describe,
};
export default guide;
