import { expect, test } from 'vitest';
import chess, { legalMoves, type Position, positionAfter, type State } from '../../examples/chess/rules.ts';
import { isAccepted, playScript } from '../../src/index.ts';
import { allValues } from '../../src/schema/enumerate.ts';
import { moveOf, stateOf } from './fen.ts';

const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -';
const KIWIPETE = 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -';
const PINNED_PAWNS = '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -';
const PROMOTIONS = 'rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -';

function perft(position: Position, depth: number): number {
  const moves = legalMoves(position);
  return depth === 1
    ? moves.length
    : moves.reduce((sum, move) => sum + perft(positionAfter(position, move), depth - 1), 0);
}

function after(state: State, moves: string) {
  const played = playScript(
    { ...chess, setup: () => state },
    { steps: moves.split(' ').map((move) => ({ input: moveOf(move) })) },
  );
  return { ...played.state, refused: played.refused?.reason, winners: played.winners };
}

test('the game starts from the usual position', () => {
  expect(chess.setup({}, 2)).toEqual(stateOf(START));
});

test.each([
  [START, 3, 8902],
  [KIWIPETE, 2, 2039],
  [KIWIPETE, 3, 97_862],
  [PINNED_PAWNS, 4, 43_238],
  [PROMOTIONS, 2, 1486],
])('perft from %s at depth %i is %i', (fen, depth, count) => {
  expect(perft(stateOf(fen).position, depth)).toBe(count);
});

test.each([KIWIPETE, PINNED_PAWNS, PROMOTIONS])(
  'check accepts just the moves that perft counts, in %s',
  (fen) => {
    const state = stateOf(fen);
    const accepted = allValues(chess.input).filter((move) => isAccepted(chess.check(state, 0, move)));
    expect(new Set(accepted)).toEqual(new Set(legalMoves(state.position)));
  },
);

test.each([
  [START, 'f2f3 e7e5 g2g4 d8h4', { kind: 'checkmate', winner: 1 }, [1]],
  ['7k/8/6K1/8/8/8/8/5Q2 w', 'f1f7', { kind: 'draw', by: 'stalemate' }, [0, 1]],
  [START, 'g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8', { kind: 'draw', by: 'repetition' }, [0, 1]],
  // No pawn can take on e3, so the position after e2e4 is the first of the three.
  [START, 'e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1', { kind: 'draw', by: 'repetition' }, [0, 1]],
  ['7k/8/8/8/8/8/r7/KN6 w', 'a1a2', { kind: 'draw', by: 'bare-material' }, [0, 1]],
  ['5b1k/8/8/8/8/8/r7/K1B5 w', 'a1a2', { kind: 'draw', by: 'bare-material' }, [0, 1]],
  ['4b2k/8/8/8/8/8/r7/K1B5 w', 'a1a2', null, []],
])('from %s, %s ends in %j', (fen, moves, result, winners) => {
  expect(after(stateOf(fen), moves)).toMatchObject({ result, winners, refused: undefined });
});

test('the fiftieth idle move draws, unless it mates, and a pawn move starts the count again', () => {
  const state = { ...stateOf('7k/8/6K1/8/8/8/P7/1R6 w'), history: Array(99).fill(0n) };
  expect(after(state, 'b1b2').result).toEqual({ kind: 'draw', by: 'fifty-moves' });
  expect(after(state, 'b1b8').result).toEqual({ kind: 'checkmate', winner: 0 });
  expect(after(state, 'a2a3')).toMatchObject({ result: null, history: [] });
});
