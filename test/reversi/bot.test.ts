import { expect, test } from 'vitest';
import { countDiscs } from '../../games/reversi/bitboard.ts';
import bot from '../../games/reversi/bot.ts';
import reversi from '../../games/reversi/rules.ts';
import { bestSquare } from '../../games/reversi/search.ts';
import { legalSquares } from '../../games/reversi/squares.ts';
import { copy, seededRandom } from '../../src/index.ts';

const after = (board, square) => reversi.step(copy(reversi.state, board), [{ square }, { square }]);
const level = (strength, random) => (state) =>
  bot.choose({ state, seat: state.mover }, strength, random).square;
const discs = (board) => countDiscs(board.discs[0] | board.discs[1]);

function playOut(players, isDone = (board) => board.over) {
  let board = reversi.setup({}, 2);
  while (!isDone(board)) {
    const square = players[board.mover](board);
    expect(reversi.check(board, board.mover, { square })).toBe('');
    board = after(board, square);
  }
  return board;
}

function wins(games, strong, weak) {
  const won = Array.from({ length: games }, (_, game) => {
    const seat = game % 2;
    return reversi.outcome(playOut(seat === 0 ? [strong, weak] : [weak, strong]))[1 - seat] === 0;
  });
  return won.filter(Boolean).length;
}

test("the top level's search beats level 1 in 95 of 100 games, even on a small part of its budget", () => {
  const hurried = (board) =>
    bestSquare(board.discs[board.mover], board.discs[1 - board.mover], legalSquares(board), 500);
  expect(wins(100, hurried, level(1, seededRandom('weak')))).toBeGreaterThanOrEqual(95);
});

test('each level beats the one below it', () => {
  const random = seededRandom('ladder');
  expect(wins(20, level(2, random), level(1, random))).toBeGreaterThanOrEqual(17);
  expect(wins(1, level(3, random), level(2, random))).toBe(1);
});

test('the top level plays the last eight squares perfectly', () => {
  const lead = (board) => {
    if (board.over) return countDiscs(board.discs[0]) - countDiscs(board.discs[1]);
    const leads = legalSquares(board).map((square) => lead(after(board, square)));
    return board.mover === 0 ? Math.max(...leads) : Math.min(...leads);
  };
  const random = seededRandom('endgames');
  for (let game = 0; game < 12; game++) {
    const board = playOut([level(1, random), level(1, random)], (at) => at.over || discs(at) === 56);
    expect(lead(after(board, level(3, random)(board)))).toBe(lead(board));
  }
});

test('a seed fixes the game, and another seed gives another', () => {
  const game = (seed) => playOut(Array(2).fill(level(2, seededRandom(seed))));
  expect(game(1)).toEqual(game(1));
  expect(game(1)).not.toEqual(game(2));
});
