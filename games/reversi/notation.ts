import { type Notation, NotationError, type Replayed } from '../../src/index.ts';
import { countDiscs } from './bitboard.ts';
import type { GameRecord } from './notation/game-record.ts';
import { readGames } from './notation/read-games.ts';
import { isWthor, readWthor } from './notation/wthor.ts';
import type { Board, Placement } from './rules.ts';
import { ownerOf, squareName } from './squares.ts';

const SIGNS = ['X', 'O'];

function* replayed(games: Iterable<GameRecord>): Iterable<Replayed<Board, Placement>> {
  let isEmpty = true;
  for (const game of games) {
    isEmpty = false;
    yield game.replayed();
  }
  if (isEmpty) throw new NotationError(1, 'there is no game here. Write its moves as squares, as in f5d6c5.');
}

/** Squares run together, with passes unwritten. */
function write(steps: readonly { readonly inputs: readonly (Placement | undefined)[] }[]): string {
  return steps
    .flatMap(({ inputs }) => inputs.map((input) => (input ? squareName(input.square) : '')))
    .join('');
}

function print(board: Board): string {
  const eight = [0, 1, 2, 3, 4, 5, 6, 7];
  const rows = eight.map((row) => {
    const owners = eight.map((column) => ownerOf(board, 8 * row + column));
    return `${row + 1} ${owners.map((owner) => (owner === undefined ? '.' : SIGNS[owner])).join(' ')}`;
  });
  const counts = SIGNS.map((sign, seat) => `${sign} (seat ${seat}): ${countDiscs(board.discs[seat])}`);
  return ['  a b c d e f g h', ...rows, counts.join('   ')].join('\n');
}

const notation: Notation<Board, Placement> = {
  replay: (text) => replayed(readGames([text])),
  replayPieces: (pieces) => replayed(readGames(pieces)),
  binary: { fits: isWthor, replay: (bytes) => replayed(readWthor(bytes)) },
  write,
  print,
};
export default notation;
