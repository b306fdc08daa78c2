// Everything about a move that needs no secret is worked out here, and reaches the circuits as signals.
import { type Claim, isAccepted, noProof, prove, type Seat } from '../../src/index.ts';
import { checkMove, isOpen, landing } from './movement.ts';
import { bit, GATE, layerOf, OFF, SECOND_LIFE } from './squares.ts';
import type { Board, Move } from './state.ts';

/** Sets of throws, with bit `throw - 1` for each. */
const THROWS_AGAIN = 0b11001n;
const THROWS_LAST = 0b00110n;

/** The bit just above a layer. No hidden piece can stand there, so no pass can be proved with it. */
const BEYOND_LAYER = 0x800n;

function quietClaim(board: Board, seat: Seat, move: Move): Claim {
  const throws = move.again ? THROWS_AGAIN : THROWS_LAST;
  const occupied = layerOf(board.visible[0] | board.visible[1]);
  const sticks = BigInt(board.sticks);
  return prove('move', [board.commitments[seat], move.commitment, sticks, throws, 1n, occupied, 0n, 0n, 1n]);
}

function shownClaim(board: Board, seat: Seat, move: Move): Claim {
  const to = landing(move.from, move.distance);
  const isHidden = move.kind === 'disclosed';
  return prove('move', [
    board.commitments[seat],
    move.commitment,
    BigInt(board.sticks),
    bit(move.distance),
    0n,
    0n,
    isHidden ? layerOf(bit(move.from)) : 0n,
    layerOf(bit(to)),
    isHidden || to === SECOND_LIFE ? 1n : 0n,
  ]);
}

/**
 * What the visible board allows with one throw. The low twelve bits are where visible pieces could land,
 * and the eleven above are the squares from which a hidden piece could move.
 */
function openMoves(board: Board, seat: Seat, distance: number): bigint {
  let targets = 0n;
  let sources = 0n;
  for (let from = 1; from < OFF; from++) {
    if (isOpen(board, seat, from, distance)) {
      const target = layerOf(bit(landing(from, distance)));
      targets = targets | (target === 0n ? BEYOND_LAYER : target);
    }
  }
  for (let from = SECOND_LIFE; from < GATE; from++) {
    if (isAccepted(checkMove(board, seat, bit(from), from, true, distance))) sources = sources | bit(from);
  }
  return targets | (layerOf(sources) << 12n);
}

function passClaim(board: Board, seat: Seat, move: Move): Claim {
  const open = [1, 2, 3, 4, 5].map((distance) => openMoves(board, seat, distance));
  return prove('pass', [board.commitments[seat], move.commitment, BigInt(board.sticks), ...open]);
}

/** How many pieces the seat hides once `move` is played. The circuits change the layer by just as many. */
export function hiddenAfter(board: Board, seat: Seat, move: Move): number {
  const count = board.hiddenCount[seat];
  const to = landing(move.from, move.distance);
  if (move.kind === 'visible' && to === SECOND_LIFE) return count + 1;
  if (move.kind === 'hit' || (move.kind === 'disclosed' && to === GATE)) return count - 1;
  return count;
}

export function proof(board: Board, seat: Seat, move: Move): Claim {
  if (board.hiddenCount[seat] === 0 && hiddenAfter(board, seat, move) === 0) return noProof();
  if (move.kind === 'pass') return passClaim(board, seat, move);
  if (move.kind === 'quiet') return quietClaim(board, seat, move);
  if (board.phase === 'move') return shownClaim(board, seat, move);
  const isHit = move.kind === 'hit' ? 1n : 0n;
  return prove('hit', [board.commitments[seat], move.commitment, layerOf(bit(board.to)), isHit]);
}
