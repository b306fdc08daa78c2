import { expect, test } from 'vitest';
import chess, { type Move, type State } from '../../examples/chess/rules.ts';
import { type BotLevel, copy, generalBot, pick, seededRandom } from '../../src/index.ts';
import { moveOf, stateOf } from './fen.ts';

const random = seededRandom('mates');
const after = (state: State, move: Move) => chess.step(copy(chess.state, state), [move, move]);
const mates = (state: State, move: Move) => after(state, move).result?.kind === 'checkmate';
const choice = (state: State, level: BotLevel) =>
  generalBot({ game: chess }).choose(
    { state, seat: state.position.mover, opening: undefined },
    level,
    random,
  ) as Move;

/** The first position with a mate in one, from each of some random games. */
function matesInOne(count: number) {
  const found: State[] = [];
  for (let state = chess.setup({}, 2); found.length < count; ) {
    const moves = chess.moves(state, state.position.mover);
    const hasMate = moves.some((move) => mates(state, move));
    if (hasMate) found.push(state);
    state = after(state, pick(moves, random));
    if (hasMate || state.result) state = chess.setup({}, 2);
  }
  return found;
}

test('the hard bot finds every mate in one of a seeded set', () => {
  expect(matesInOne(20).filter((state) => !mates(state, choice(state, 3)))).toEqual([]);
});

test.each<[string, BotLevel, string, string]>([
  ['takes a free queen', 1, 'k7/8/8/3q4/8/4N3/7P/7K w', 'e3d5'],
  ['takes a free knight, and not a guarded rook', 2, '7k/6pp/2p5/3r4/8/7K/8/n2Q4 w', 'd1a1'],
  ['gives up a rook for a mate in two', 3, 'kbK5/pp6/1P6/8/8/8/8/R7 w', 'a1a6'],
])('the bot %s at level %i', (_, level, fen, move) => {
  expect(choice(stateOf(fen), level)).toEqual(moveOf(move));
});

test.each<[string, string, string, number, number]>([
  ['a queen left to be taken', 'k7/8/8/3p4/8/8/7P/2Q4K w', 'c1c4', 10, 0],
  ['an exchange through to its third step', '3r3k/6p1/7p/3n4/8/7P/3R2P1/3R3K w', 'd2d5', 5, 5],
  ['a mate that is missed', '7k/6pp/8/8/8/8/8/R6K w', 'h1h2', Number.POSITIVE_INFINITY, 3],
])('an appraisal sees %s', (_, fen, move, lead, leadAsPlayed) => {
  expect(generalBot({ game: chess }).appraise(stateOf(fen), 0, moveOf(move))).toMatchObject({
    lead,
    leadAsPlayed,
  });
});
