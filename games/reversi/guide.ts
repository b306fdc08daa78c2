import type { Guide } from '../../src/index.ts';
import { countDiscs } from './bitboard.ts';
import { isWhite } from './colours.ts';
import { moveOf } from './move.ts';
import { cover, picture } from './pictures.ts';
import type { Board, Placement } from './rules.ts';
import { squareName } from './squares.ts';

function discsText(count: number): string {
  return count === 1 ? '1 disc' : `${count} discs`;
}

const guide: Guide<Board, Placement> = {
  title: 'Reversi',
  tagline: 'Trap a line of discs and turn it to your colour.',
  cover: cover(),
  workload: () => ({ steps: 60, inputs: 35, proofs: 0, refereeGas: 1_000_000 }),
  sheet: [
    {
      heading: 'Trap a line',
      text: 'Place a disc so that a straight line of the other colour lies between it and another of yours. Dots show where you can play.',
      picture: picture(['..o...', '.obw..', '..wbo.', '...o..']),
    },
    {
      heading: 'Turn it over',
      text: 'Every line that you trap turns to your colour: across, up and down, and diagonally, all at once.',
      picture: picture(['.Wttw.', '.ttb..', '.wbt..', '...bw.']),
    },
    {
      heading: 'No move? You pass',
      text: 'Each move must turn at least one disc. If you have no such move, your turn is skipped for you.',
    },
    {
      heading: 'Most discs wins',
      text: 'The game ends when neither side can move, and equal counts are a draw. A corner can never be turned, so think twice before you play next to one.',
      picture: picture(['Wwwwb.', 'wwbb..', 'wbbw..', 'b.b...']),
    },
  ],
  reasons: {
    'not-your-turn': 'It is not your turn.',
    occupied: 'That square is taken. Choose an empty one with a dot.',
    'no-flip': 'A disc there would turn nothing. Choose a square with a dot.',
    'game-over': 'The game is over.',
  },
  options: {
    colours: {
      label: 'Colours',
      values: { tournament: 'Black moves first', casual: 'White moves first' },
      isUnasked: true,
    },
  },
  seat: (seat, options) =>
    isWhite(seat, options) ? { name: 'White', colour: '#f4f0e6' } : { name: 'Black', colour: '#1d2027' },
  score: (board) => board.discs.map(countDiscs),
  leads: { clear: 16, name: discsText },
  describe(step, names) {
    const move = moveOf(step);
    if (!move) return undefined;
    const { seat, square, turned, playsAgain } = move;
    const pass = playsAgain ? ` ${names[1 - seat]} has no move, and passes.` : '';
    return {
      seat,
      short: squareName(square),
      spoken: `${names[seat]} plays ${squareName(square)} and turns ${discsText(turned.length)}.${pass}`,
    };
  },
};
export default guide;
