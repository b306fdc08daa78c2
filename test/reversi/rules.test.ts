import { expect, test } from 'vitest';
import notation from '../../games/reversi/notation.ts';
import reversi from '../../games/reversi/rules.ts';
import { legalSquares, ownerOf } from '../../games/reversi/squares.ts';
import { copy, pick, seededRandom } from '../../src/index.ts';
import { perft } from './perft.ts';

const PATHS = [4, 12, 56, 244, 1396, 8200, 55092, 390216];
const SQUARES = Array.from({ length: 64 }, (_, square) => square);
const accepted = (board) => SQUARES.filter((square) => reversi.check(board, board.mover, { square }) === '');
const after = (board, square) => reversi.step(copy(reversi.state, board), [{ square }, { square }]);

test('the move generator finds the published number of paths to depth 8', () => {
  expect(PATHS.map((_, index) => perft(index + 1))).toEqual(PATHS);
});

test('check and step alone find the same paths', () => {
  const count = (board, depth) =>
    depth === 0
      ? 1
      : accepted(board).reduce((sum, square) => sum + count(after(board, square), depth - 1), 0);
  expect(count(reversi.setup({}, 2), 7)).toBe(PATHS[6]);
});

test('in whole games, check accepts exactly the generated moves, and a seat to move always has one', () => {
  const random = seededRandom('rules');
  for (let game = 0; game < 40; game++) {
    let board = reversi.setup({}, 2);
    while (!board.over) {
      expect(accepted(board)).toEqual(legalSquares(board));
      const [square, seat] = [pick(accepted(board), random), board.mover];
      board = after(board, square);
      expect(ownerOf(board, square)).toBe(seat);
    }
    expect([0, 1].flatMap((mover) => accepted({ ...board, mover }))).toEqual([]);
  }
});

test('a seat with no move is passed over within the same step', () => {
  const [{ steps }] = notation.replay('f5f6d3g5h5h4f7h6');
  expect(steps.map(({ after }) => after.mover)).toEqual([1, 0, 1, 0, 1, 0, 1, 1]);
});

test('equal discs split the pot', () => {
  expect(reversi.outcome({ mover: 0, over: true, discs: [0xffffffffn, 0xffffffffn << 32n] })).toEqual([1, 1]);
});
