import fc from 'fast-check';
import { expect, test } from 'vitest';
import notation from '../../games/reversi/notation.ts';
import reversi from '../../games/reversi/rules.ts';
import { legalSquares, squareName } from '../../games/reversi/squares.ts';
import { NotationError, pick, seededRandom } from '../../src/index.ts';

const SHORTEST = 'f5d6c5f6e7f4g5e6e3';
const WITH_PASS = 'f5f6d3g5h5h4f7h6';
const NUMBERED = '1. F5 D6\n2. C5 F6\n3. E7 F4\n4. G5 E6\n5. E3';
const read = (text) => [...notation.replay(text)];
const movesIn = (text) => read(text).map(({ steps }) => notation.write(steps));

function randomGame(random) {
  const squares = [];
  for (let board = reversi.setup({}, 2); !board.over; ) {
    const square = pick(legalSquares(board), random);
    squares.push(squareName(square));
    board = reversi.step(board, [{ square }, { square }]);
  }
  return squares;
}

test.each([
  ['run together', SHORTEST],
  ['in upper case', SHORTEST.toUpperCase()],
  ['with spaces', 'f5 d6 c5 f6 e7 f4 g5 e6 e3'],
  ['with commas', 'f5, d6, c5,f6, e7, f4, g5, e6, e3'],
  ['with hyphens and semicolons', 'f5-d6; c5-f6; e7-f4; g5-e6; e3'],
  ['a move to a line', 'f5\nd6\nc5\nf6\ne7\nf4\ng5\ne6\ne3\n'],
  ['wrapped', 'f5d6c5f6\ne7f4g5\ne6e3'],
  ['numbered', NUMBERED.replaceAll('\n', ' ')],
  ['numbered with no spaces', '1.f5d6 2.c5f6 3.e7f4 4.g5e6 5.e3'],
  ['numbered with no dots', '1 f5 d6 2 c5 f6 3 e7 f4 4 g5 e6 5 e3'],
  ['numbered over several lines', NUMBERED],
  ['numbered with blank lines between', NUMBERED.replaceAll('\n', '\n\n')],
  ['with a byte order mark and CRLF', `\ufeff${NUMBERED.replaceAll('\n', '\r\n')}\r\n`],
  ['with a result and a remark', `# a wipeout\n${SHORTEST} 13–0 # nine moves`],
  ['in a Markdown fence', ['```text', SHORTEST, '```'].join('\r\n')],
  ['with passes after the end', `${SHORTEST} pass pass`],
  ['in a table', `year\tmoves\tscore\n2001\t${SHORTEST}\t64\n\t\t\n`],
  ['in a table with no header', `${SHORTEST}\t64\t13\t0\t2001`],
  ['in a CSV under a title', 'Club night\n\nwho,Moves\n"Ames, B2","f5,d6,c5,f6,e7,f4,g5,e6,e3"'],
  [
    'as PGN with comments and variations',
    '[Event "A {1} a1"]\n[Result "13-0"]\n\n1. f5 {a1 is\nnot (legal} 1... d6!? (1... f6 (1... f4) 2. e6) 2. c5 $1 f6 ; h8\ne7 f4 g5 e6 e3 1-0',
  ],
])('the shortest game is read %s', (_, text) => {
  expect(read(text).map(({ report }) => report)).toEqual([{ winners: [0], discs: [13, 0], passes: 0 }]);
});

test.each(['', 'pass', 'PA', ' -- '])('a pass may be written as "%s"', (pass) => {
  const [{ report, steps }] = read(`${WITH_PASS}${pass}c5`);
  expect(notation.write(steps)).toBe(`${WITH_PASS}c5`);
  expect(report).toMatchObject({ winners: [], passes: 1 });
  expect(report.refused).toBeUndefined();
  expect(steps.at(-1).before.mover).toBe(1);
});

test.each([
  ['f5f5d6', 1, 'occupied', [4, 1]],
  ['f5a1', 1, 'no-flip', [4, 1]],
  ['f5 pass d6', 1, 'not-your-turn', [4, 1]],
  ['f5\nd6\na1\nf6', 2, 'no-flip', [3, 3]],
  [`${SHORTEST}a1`, 9, 'game-over', [13, 0]],
])('%j stops at its illegal move, with the position before it', (text, at, reason, discs) => {
  expect(read(text)).toMatchObject([{ report: { refused: { at, reason }, discs } }]);
});

test('a file holds many games, each with its line', () => {
  const pgn = `[Event "a"]\n\n${NUMBERED}\n\n[Event "b"]\n[Round "2"]\n\n1. f5 f6 *\n[Event "c"]\nc4\n`;
  expect(movesIn(pgn)).toEqual([SHORTEST, 'f5f6', 'c4']);
  expect(read(pgn).map(({ line }) => line)).toEqual([1, 9, 13]);
  expect(movesIn(`${NUMBERED}\n${NUMBERED}`)).toEqual([SHORTEST, SHORTEST]);
  expect(movesIn(`f5d6\n${SHORTEST}\n${WITH_PASS}\nf5d6\n\nc4`)).toEqual([
    'f5d6',
    SHORTEST,
    WITH_PASS,
    'f5d6',
    'c4',
  ]);
});

test('whole games come back the same, however their lines are wrapped', () => {
  const random = seededRandom('wrapping');
  for (const width of [2, 3, 5, 8, 10, 20, 40, 60]) {
    const games = Array.from({ length: 25 }, () => randomGame(random));
    const wrap = (squares) => squares.map((name, index) => (index % width ? name : `\n${name}`)).join('');
    for (const squares of games.filter((game) => width > 3 || !/^(c4|d3|e6|f5)/.test(game[width]))) {
      expect(movesIn(wrap(squares) + wrap(squares))).toEqual([squares.join(''), squares.join('')]);
    }
  }
});

test.each(
  [
    ['', /Line 1: there is no game/],
    ['f5\nd6 i9', /Line 2: can't read "i9"/],
    ['f5d6c', /Line 1: can't read "f5d6c"/],
    ['f5 d60', /Line 1: can't read "d60"/],
    ['f5d6\nc4', /Line 2: these moves could start a game or go on/],
    ['\n7. f5 d6', /Line 2: this game starts at move 7/],
    ['f5\n{ d6\nc5', /Line 2: a "{" is never closed/],
    ['[FEN "8/8"]\n1. f5', /Line 1: this game starts from a position of its own/],
    ['moves,year\nf5,d6,2001', /Line 2: this row has more cells/],
    ['moves\tyear\n\t2001', /Line 2: this row has no moves/],
    [`\n${'f5'.repeat(60_000)}`, /Line 2: this line is over/],
  ].map(([text, message]) => ({ text, message })),
)('unreadable text gets the message $message', ({ text, message }) => {
  expect(() => read(text)).toThrow(message);
});

test('any text gives games or a message with its line', () => {
  const scrap = fc.constantFrom(
    ...'f5 d6 c5 a1 pass -- 1. 2. 1... 1-0 * { } ( ) ; , " [Event moves # x 9'.split(' '),
    ' ',
    '\n',
    '\t',
    '[Event "x"]',
  );
  fc.assert(
    fc.property(fc.array(scrap, { maxLength: 30 }), (scraps) => {
      try {
        return read(scraps.join('')).length > 0;
      } catch (error) {
        return error instanceof NotationError;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('a position prints as a board', () => {
  const lines = notation.print(read('f5')[0].steps[0].after).split('\n');
  expect(lines.slice(4, 6)).toEqual(['4 . . . O X . . .', '5 . . . X X X . .']);
  expect(lines.at(-1)).toBe('X (seat 0): 4   O (seat 1): 1');
});
