import { countDiscs, flips, moves } from './bitboard.ts';
import { BITS, squaresOf } from './squares.ts';

const CORNERS = 0x8100000000000081n;
const EDGES = 0xff818181818181ffn;
const INNER_COLUMNS = 0x7e7e7e7e7e7e7e7en;
/** A disc of the final score outweighs any guess. */
const DISC_AT_THE_END = 10_000;

/** Each corner, with the diagonal square and the two edge squares that give it away. */
const APPROACHES = [
  [0, 9, 1, 8],
  [7, 14, 6, 15],
  [56, 49, 48, 57],
  [63, 54, 55, 62],
].map(([corner, diagonal, a, b]) => ({
  corner: BITS[corner],
  diagonal: BITS[diagonal],
  edges: BITS[a] | BITS[b],
}));

/** The edge discs joined to an own corner, which can never be turned. */
function anchored(own: bigint): number {
  let safe = own & CORNERS;
  if (safe === 0n) return 0;
  for (let before = 0n; safe !== before; ) {
    before = safe;
    safe |= own & EDGES & ((safe << 8n) | (safe >> 8n) | (((safe << 1n) | (safe >> 1n)) & INNER_COLUMNS));
  }
  return countDiscs(safe);
}

/** A guess at a position's worth to `own`, who is to move: freedom to move, corners and safe edges. */
function evaluate(own: bigint, other: bigint, ownMoves: bigint): number {
  const mine = countDiscs(ownMoves);
  const theirs = countDiscs(moves(other, own, false));
  let worth = Math.round((200 * (mine - theirs)) / (mine + theirs + 2));
  worth += 18 * (anchored(own) - anchored(other)) + ((ownMoves & CORNERS) !== 0n ? 70 : 0);
  for (const { corner, diagonal, edges } of APPROACHES) {
    if ((own & corner) !== 0n) worth += 110;
    else if ((other & corner) !== 0n) worth -= 110;
    else {
      worth += (other & diagonal) !== 0n ? 55 : (own & diagonal) !== 0n ? -55 : 0;
      worth += ((other & edges) !== 0n ? 14 : 0) - ((own & edges) !== 0n ? 14 : 0);
    }
  }
  return worth;
}

/** A position after a move, seen by the seat that answers it. */
interface Reply {
  readonly square: number;
  readonly own: bigint;
  readonly other: bigint;
  readonly moves: bigint;
  /** Lower is searched first. */
  rank: number;
}

interface Budget {
  nodes: number;
}

function replyTo(own: bigint, other: bigint, square: number, budget: Budget): Reply {
  budget.nodes--;
  const flipped = flips(own, other, BITS[square]);
  const mover = own | flipped | BITS[square];
  const answerer = other ^ flipped;
  return { square, own: answerer, other: mover, moves: moves(answerer, mover, false), rank: 0 };
}

/** Alpha-beta. Its result means nothing once the budget is spent. */
function worthOf(at: Reply, depth: number, alpha: number, beta: number, budget: Budget): number {
  const { own, other } = at;
  if (at.moves === 0n) {
    const passed = { ...at, own: other, other: own, moves: moves(other, own, false) };
    if (passed.moves === 0n) return DISC_AT_THE_END * (countDiscs(own) - countDiscs(other));
    return -worthOf(passed, depth, -beta, -alpha, budget);
  }
  if (depth === 0 || budget.nodes < 0) return evaluate(own, other, at.moves);
  const squares = squaresOf(at.moves);
  // Ordering pays only above the leaves, where a cut-off saves whole subtrees.
  const ordered = depth > 1 ? squares.map((square) => replyTo(own, other, square, budget)) : undefined;
  for (const reply of ordered ?? []) {
    reply.rank = countDiscs(reply.moves) - ((BITS[reply.square] & CORNERS) !== 0n ? 4 : 0);
  }
  ordered?.sort((a, b) => a.rank - b.rank);
  let best = -Infinity;
  for (let index = 0; index < squares.length && best < beta && budget.nodes >= 0; index++) {
    const reply = ordered?.[index] ?? replyTo(own, other, squares[index], budget);
    best = Math.max(best, -worthOf(reply, depth - 1, -beta, -Math.max(alpha, best), budget));
  }
  return best;
}

/**
 * The best of `squares` for `own`, searched ever deeper until about `nodes` positions are visited, or
 * the end of the game is in sight and the answer is exact. Among equals the earliest wins.
 */
export function bestSquare(own: bigint, other: bigint, squares: readonly number[], nodes: number): number {
  const budget = { nodes };
  const empties = 64 - countDiscs(own | other);
  const replies = squares.map((square) => replyTo(own, other, square, budget));
  for (let depth = 1; replies.length > 1 && budget.nodes >= 0; depth++) {
    // Near the end, the few levels left cost less in one go than one by one.
    if (depth > 2 && 2.6 ** empties < budget.nodes) depth = Math.max(depth, empties);
    let best = -Infinity;
    for (const [index, reply] of [...replies].entries()) {
      const worth = -worthOf(reply, depth - 1, -Infinity, -best, budget);
      if (budget.nodes < 0) break;
      if (worth <= best) continue;
      best = worth;
      replies.unshift(...replies.splice(index, 1));
    }
    if (depth >= empties) break;
  }
  return replies[0].square;
}
