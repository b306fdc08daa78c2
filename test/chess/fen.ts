import type { Move, State } from '../../examples/chess/rules.ts';

const KINDS = { p: 'pawn', n: 'knight', b: 'bishop', r: 'rook', q: 'queen', k: 'king' };

const squareOf = (name: string) => 'abcdefgh'.indexOf(name[0]) + 8 * (Number(name[1]) - 1);

/** A state from the first four fields of Forsyth–Edwards notation. */
export function stateOf(fen: string): State {
  const [ranks, mover, rights = '-', passed = '-'] = fen.split(' ');
  const letters = ranks
    .split('/')
    .reverse()
    .join('')
    .replace(/\d/g, (count) => '.'.repeat(Number(count)));
  const board = [...letters].map((letter) =>
    letter === '.' ? null : { side: letter < 'a' ? 0 : 1, kind: KINDS[letter.toLowerCase()] },
  );
  const castling = ['KQ', 'kq'].map(([short, long]) => ({
    short: rights.includes(short),
    long: rights.includes(long),
  }));
  const enPassant = passed === '-' ? null : squareOf(passed);
  return {
    position: { board, mover: mover === 'w' ? 0 : 1, castling, enPassant },
    history: [],
    result: null,
  };
}

/** Such as "e2e4" or "e7e8q". */
export function moveOf(text: string): Move {
  return { from: squareOf(text), to: squareOf(text.slice(2)), promotion: KINDS[text[4]] ?? null };
}
