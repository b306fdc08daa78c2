import { expect, test } from 'vitest';
import notation from '../../games/reversi/notation.ts';
import { GameFile } from '../../src/files.ts';
import { linesOf } from '../../src/index.ts';

const SHORTEST = 'f5d6c5f6e7f4g5e6e3';
const WITH_PASS = 'f5f6d3g5h5h4f7h6c5';
const OPENING = 'BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]';
const squares = (moves) => moves.match(/../g);
const marked = (moves, write) => squares(moves).map((square, ply) => `${'BW'[ply % 2]}[${write(square)}]`);
const ggf = (properties = '') =>
  `(;GM[Othello]TY[8]${OPENING}${properties}${marked(SHORTEST, (square) => `${square.toUpperCase()}/0.00/1.2`).join('')};)`;
const sgf = (write = (square) => square) =>
  `(;FF[4]GM[2]\nSZ[8]C[a (small\\] remark]\n;${marked(SHORTEST, write).join('\n;')})`;

function wthor(...games) {
  const header = [20, 26, 1, 1, games.length, 0, 0, 0, 0, 0, 0xe9, 7, 8, 0, 22, 0];
  const move = (square) => 10 * Number(square[1]) + square.charCodeAt(0) - 96;
  const record = (moves) =>
    Object.assign(Array(68).fill(0), [1, 0, 2, 0, 3, 0, 64, 64, ...squares(moves).map(move)]);
  return Buffer.from([...header, ...games.flatMap(record)]);
}

/** In chunks that cut lines and characters anywhere. */
function read(content, chunk = 17) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, index) =>
    bytes.subarray(index * chunk, (index + 1) * chunk),
  );
  return [...new GameFile(chunks).replay(notation)];
}
const movesIn = (content) => read(content).map(({ steps }) => notation.write(steps));

test.each([
  ['a row that starts with #N/A', `rating,moves\n#N/A,${SHORTEST}\n# checked by hand\n#3,${WITH_PASS}`],
  ['a column called game_moves', `game_id,num_moves,game_moves\n1,9,${SHORTEST}\n2,9,${WITH_PASS}`],
  ['a header in another language', `Nr.;Eröffnung;Züge\n1;f5d6c5;${SHORTEST}\n2;f5f6d3;${WITH_PASS}`],
  [
    'line breaks and quotes in a cell',
    `notes,moves\r\n"a ""sharp""\r\n\r\nline, f5",${SHORTEST}\r\n5" board, "f5 f6\r\nd3g5h5h4f7h6c5"\r\n`,
  ],
  ['a Markdown table', `| Who | Moves |\n|:---|---:|\n| Ann | ${SHORTEST} |\n| Ben | ${WITH_PASS} |`],
  ['a numbered list', `1. ${SHORTEST}\n2. ${WITH_PASS}`],
  ['a numbered list that starts at 7', `7) ${SHORTEST} 13-0\n\n8) ${squares(WITH_PASS).join(' ')}`],
  [
    'PGN with quotes inside a tag',
    `[Event "The "Red Lion" cup"]\n1. ${SHORTEST}\n[Event "x"] [Round "2"]\n${WITH_PASS}`,
  ],
  ['GGF among move lists', `${ggf()}\n${WITH_PASS}`],
  ['GGF after its count', `1 ${ggf()} ${WITH_PASS}`],
  ['SGF over many lines', `${sgf()}\n${WITH_PASS}`],
  ['SGF in its own coordinates', `${sgf((square) => square[0] + 'abcdefgh'[square[1] - 1])}${WITH_PASS}`],
  [
    'SGF with a variation and a pass',
    `${SHORTEST}\n(;GM[2];${marked(WITH_PASS.slice(0, 16), String).join(';')}(;B[];W[c5])\n(;W[e6]))`,
  ],
  ['WTHOR', wthor(SHORTEST, WITH_PASS)],
  ['UTF-16', Buffer.from(`\ufeff# Åsa’s games\r\n${SHORTEST}\r\n${WITH_PASS}`, 'utf16le')],
  ['UTF-16 with its high byte first', Buffer.from(`\ufeff${SHORTEST}\r${WITH_PASS}`, 'utf16le').swap16()],
])('both games are read from %s', (_, content) => {
  expect(movesIn(content)).toEqual([SHORTEST, WITH_PASS]);
});

test('a numbered list of unfinished games is not one game', () => {
  expect(movesIn('1. f5d6c5\n2. f5f6e6f4\n3. c4e3f6')).toEqual(['f5d6c5', 'f5f6e6f4', 'c4e3f6']);
  expect(movesIn('1. f5d6c5f6\n3. e7f4g5e6\n5. e3')).toEqual([SHORTEST]);
});

test.each([
  ['PGN', `[Event "The "Red Lion" cup"]\n[Black "Ann"]\n[White "Ben"]\n${SHORTEST}`],
  ['a table', `tournament,blackPlayerName,White,moves\n"The ""Red Lion"" cup",Ann,Ben,${SHORTEST}`],
  ['GGF', ggf('PC[The "Red Lion" cup]PB[Ann]PW[Ben]')],
])('%s gives the players and the event, with Black first', (_, content) => {
  expect(read(content)).toMatchObject([
    { names: ['Ann', 'Ben'], event: 'The "Red Lion" cup', options: { colours: 'tournament' } },
  ]);
});

test.each([
  ['f5d6a1f6', 2, 'no-flip', 'a1'],
  ['(;GM[2];B[f5];B[d6])', 1, 'not-your-turn', 'd6'],
])('the illegal move of %s is named', (content, at, reason, refusedMove) => {
  expect(read(content)).toMatchObject([{ report: { refused: { at, reason } }, refusedMove }]);
});

test.each(
  [
    [`${SHORTEST}\n#N/A,Ben,${WITH_PASS}`, /Line 2: can't read "#N\/A/],
    [`${SHORTEST}\n(${WITH_PASS})`, /Line 2: these moves in brackets belong to no game/],
    ['who,moves\nAnn,1-0', /Line 2: this row has no moves/],
    [`who,moves\n"Ann,${SHORTEST}\nBen,${SHORTEST}`, /Line 2: a quote in this row is never closed/],
    [`\n${sgf().slice(0, -1)}`, /Line 2: the game that starts here is never closed/],
    [ggf().replace('O*', '*O'), /a position of its own/],
    [ggf().replace('TY[8]', 'TY[10]'), /another board/],
    ['(;GM[1];B[dd])', /another game than Othello/],
    ['(;GM[2];B[z9])', /can't read the move "z9"/],
    [wthor(SHORTEST, WITH_PASS).subarray(0, 100), /should hold 2 games/],
    [wthor('f5i9'), /Game 1 of this WTHOR file is damaged/],
    [Buffer.from([0x1f, 0x8b, 8, 0, 0]), /This is not text/],
  ].map(([content, message]) => ({ content, message })),
)('nothing is skipped in silence: $message', ({ content, message }) => {
  expect(() => read(content)).toThrow(message);
});

test('lines keep their numbers wherever the text is cut', () => {
  const text = 'a\r\n\r\n b\r \rc\n\nd';
  for (let cut = 0; cut <= text.length; cut++)
    expect([...linesOf([text.slice(0, cut), text.slice(cut)], 9)].map(Object.values)).toEqual([
      [1, 'a'],
      [3, ' b'],
      [5, 'c'],
      [7, 'd'],
    ]);
});
