import { expect, test } from 'vitest';
import notation from '../../games/zenet/notation.ts';
import { NotationError, seededEntropy } from '../../src/index.ts';

const SCRIPT = { game: 'zenet', moves: [{ throw: 3, from: 9 }] };
const LINE = JSON.stringify(SCRIPT);
const replay = (text) => [...notation.replay(text, seededEntropy(0))];
const withMove = (move) => JSON.stringify({ moves: [move] });

test.each([
  ['a byte order mark, CRLF and blank lines', `\uFEFF${LINE}\r\n\r\n \t\r\n\uFEFF${LINE}`, [1, 4]],
  ['CR alone', `${LINE}\r${LINE}\r`, [1, 2]],
  ['one indented object', `\n${JSON.stringify(SCRIPT, undefined, 2)}`, [2]],
  ['an indented list', JSON.stringify([SCRIPT, SCRIPT], undefined, 2), [1, 1]],
  ['no name, and null for what is left out', withMove({ throw: 3, from: 9, hidden: null }), [1]],
])('scripts are read with %s', (_, text, lines) => {
  const games = replay(text);
  expect(games.map(({ line }) => line)).toEqual(lines);
  for (const { report } of games) expect(report.visible[0]).toEqual([1, 3, 5, 7, 12]);
});

test.each([
  [' \n', 'Line 1: there is no game here'],
  [`${LINE}\n${LINE.slice(0, -3)}`, 'Line 2: this is not JSON, or is cut short'],
  ['7', 'the script is 7; give an object'],
  ['{"game":"empires"}', 'game is "empires"; give "zenet"'],
  ['{}', 'moves is missing; give a list'],
  [withMove({ throw: 6 }), 'moves[0].throw is 6; give a whole number from 1 to 5'],
  [withMove({ throw: 1, from: '9' }), 'moves[0].from is "9"; give a whole number'],
  [withMove({ throw: 1, from: 9, hidden: 1 }), 'moves[0].hidden is 1; give true or false'],
  [withMove({ throw: 1, form: 9 }), 'moves[0] has the field "form"; use throw, from, hidden'],
])('%j is refused with its place and a remedy', (text, message) => {
  expect(() => replay(text)).toThrow(NotationError);
  expect(() => replay(text)).toThrow(message);
});

test('a square off the board is an illegal move, not a broken file', () => {
  for (const from of [0, -4, 31, 1e15]) {
    expect(replay(withMove({ throw: 1, from }))[0].report.refused).toEqual({ at: 0, reason: 'no-piece' });
  }
});
