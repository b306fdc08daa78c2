import { expect, test } from 'vitest';
import { countDiscs, flips, moves } from '../../games/reversi/bitboard.ts';
import { afterMove, halvesOf, listMoves } from '../../games/reversi/bot/halves.ts';
import bot, { bestSquare } from '../../games/reversi/bot.ts';
import reversi from '../../games/reversi/rules.ts';
import { BITS, legalSquares, squaresOf } from '../../games/reversi/squares.ts';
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

test('each level beats the one below it, the top one on a small part of its budget', () => {
  const random = seededRandom('ladder');
  const hurried = (board) => bestSquare(board, { positions: 3000, exactFrom: 10 }, random);
  const varied = (player) => (board) => (discs(board) < 10 ? level(1, random) : player)(board);
  expect(wins(40, level(2, random), level(1, random))).toBeGreaterThanOrEqual(38);
  expect(wins(20, varied(hurried), varied(level(2, random)))).toBeGreaterThanOrEqual(18);
});

test("the search's moves and flips are the rules', in every position of 200 random games", () => {
  const random = seededRandom('halves');
  const seenBy = (board, seat) => halvesOf(board.discs[seat], board.discs[1 - seat]);
  const [found, wanted] = [[], []];
  const compared = (board) => {
    const position = seenBy(board, board.mover);
    found.push(`${listMoves(position).map((square) => [square, afterMove(position, square)])}`);
    wanted.push(
      `${legalSquares(board).map((square) => [square, seenBy(after(board, square), 1 - board.mover)])}`,
    );
    return level(1, random)(board);
  };
  for (let game = 0; game < 200; game++) playOut([compared, compared]);
  expect(found).toEqual(wanted);
});

/** The final lead of the seat to move, by plain alpha-beta on the rules' own bitboards. */
function solve(own, other, alpha = -64, beta = 64) {
  const replies = squaresOf(moves(own, other, false)).map((square) => {
    const flipped = flips(own, other, BITS[square]);
    const [next, moved] = [other ^ flipped, own | flipped | BITS[square]];
    return { next, moved, freedom: countDiscs(moves(next, moved, false)) };
  });
  if (replies.length === 0)
    return moves(other, own, true) ? -solve(other, own, -beta, -alpha) : countDiscs(own) - countDiscs(other);
  let best = alpha;
  for (const { next, moved } of replies.sort((a, b) => a.freedom - b.freedom)) {
    best = Math.max(best, -solve(next, moved, -beta, -best));
    if (best >= beta) break;
  }
  return best;
}

function endgames(count, empties) {
  const random = seededRandom(`endgames ${empties}`);
  const player = (board) => level(random() < 0.3 ? 1 : 2, random)(board);
  return Array.from({ length: count }, () =>
    playOut([player, player], (at) => at.over || discs(at) === 64 - empties),
  ).filter(({ over }) => !over);
}

/** Whether the lead after this move is exactly `lead`, which a narrow window tells quickly. */
function leadsBy(board, square, lead) {
  const { discs } = after(board, square);
  return -solve(discs[1 - board.mover], discs[board.mover], -lead - 1, -lead + 1) === lead;
}

test('an appraisal gives the exact leads of the best move and of the one played', () => {
  for (const board of endgames(40, 9)) {
    const [square] = legalSquares(board);
    const { best, lead, leadAsPlayed, isExact } = bot.appraise(board, board.mover, { square });
    expect(lead).toBe(solve(board.discs[board.mover], board.discs[1 - board.mover]) || 0);
    expect([isExact, leadsBy(board, best.square, lead), leadsBy(board, square, leadAsPlayed)]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

test('the top level plays perfectly from 16 empty squares', () => {
  const random = seededRandom('perfect');
  for (const board of endgames(12, 16)) {
    const square = level(3, random)(board);
    const { lead, leadAsPlayed, isExact } = bot.appraise(board, board.mover, { square });
    expect([isExact, leadAsPlayed]).toEqual([true, lead]);
  }
  const [board] = endgames(1, 16);
  const { lead } = bot.appraise(board, board.mover, { square: legalSquares(board)[0] });
  expect(solve(board.discs[board.mover], board.discs[1 - board.mover], lead - 1, lead + 1) || 0).toBe(lead);
});

test('a seed fixes the game, and most seeds give different games', () => {
  const game = (seed) => playOut(Array(2).fill(level(2, seededRandom(seed))));
  expect(game(1)).toEqual(game(1));
  expect(new Set(Array.from({ length: 20 }, (_, seed) => `${game(seed).discs}`)).size).toBeGreaterThan(12);
});
