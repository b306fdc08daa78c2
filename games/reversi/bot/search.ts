// `-worth | 0` keeps 0 from turning into -0, which would slow every number here down to floating point.

import { DISC, guess, type Weights } from './guess.ts';
import {
  bottomBit,
  countEmpty,
  countMoves,
  discLead,
  firstSquare,
  flipsOf,
  type Halves,
  movesOf,
  rest,
  topBit,
} from './halves.ts';
import { solveLastSquares } from './last-squares.ts';

/** Beyond any worth. */
export const LIMIT = 200 * DISC;
/** A budget that no search uses up. */
export const UNLIMITED = 2 ** 30;
const LAST_SQUARES = 5;

// A remembered position is its four halves, and then these.
const [DEPTH, LOWER, UPPER, BEST, ENTRY] = [4, 5, 6, 7, 8];
// So is a reply that waits its turn.
const [SQUARE, RANK, REPLY] = [4, 5, 6];
const TRIED = 2 ** 30;
/** A list of replies for each number of empty squares, which no two positions of one line share. */
const replies = new Int32Array(64 * 64 * REPLY);

/** Principal variation search, which remembers the positions that it has seen. */
export class Search {
  /** How many more positions it may visit. Once that is negative, its results mean nothing. */
  budget = UNLIMITED;
  readonly #weights: Weights;
  readonly #seen: Int32Array;
  readonly #shift: number;

  /** It has room for `2 ** memoryBits` positions. */
  constructor(weights: Weights, memoryBits: number) {
    this.#weights = weights;
    this.#seen = new Int32Array(ENTRY << memoryBits);
    this.#shift = 32 - memoryBits;
  }

  /** For the seat to move; only a bound if it is outside the window. Exact if `depth` covers the empty squares. */
  worthOf(position: Halves, depth: number, alpha = -LIMIT, beta = LIMIT): number {
    return this.#worth(...position, countEmpty(...position), depth, alpha | 0, beta | 0);
  }

  #worth(
    ownTop: number,
    ownBottom: number,
    otherTop: number,
    otherBottom: number,
    empties: number,
    depth: number,
    alpha: number,
    beta: number,
  ): number {
    if (--this.budget < 0) return 0;
    const isExact = depth >= empties;
    if (isExact && empties <= LAST_SQUARES) {
      const floor = Math.floor(alpha / DISC) | 0;
      const ceiling = Math.ceil(beta / DISC) | 0;
      return DISC * solveLastSquares(ownTop, ownBottom, otherTop, otherBottom, floor, ceiling, false);
    }
    if (depth === 0) return guess(this.#weights, ownTop, ownBottom, otherTop, otherBottom);

    const seen = this.#seen;
    const entry = this.#entryOf(ownTop, ownBottom, otherTop, otherBottom);
    const isKnown = holds(seen, entry, ownTop, ownBottom, otherTop, otherBottom);
    if (isKnown && seen[entry + DEPTH] === depth) {
      if (seen[entry + LOWER] >= beta || seen[entry + LOWER] === seen[entry + UPPER])
        return seen[entry + LOWER];
      if (seen[entry + UPPER] <= alpha) return seen[entry + UPPER];
    }

    const first = 64 * REPLY * empties;
    const favourite = isKnown ? seen[entry + BEST] : -1;
    const end = listReplies(ownTop, ownBottom, otherTop, otherBottom, first);
    if (end === first) {
      if (countMoves(otherTop, otherBottom, ownTop, ownBottom) > 0) {
        return (
          -this.#worth(otherTop, otherBottom, ownTop, ownBottom, empties, depth, -beta | 0, -alpha | 0) | 0
        );
      }
      const lead = discLead(ownTop, ownBottom, otherTop, otherBottom);
      // Among guesses, a game that is won outweighs them all.
      return DISC * (isExact ? lead : lead + 64 * Math.sign(lead));
    }
    for (let at = first; at < end; at += REPLY) {
      replies[at + RANK] = replies[at + SQUARE] === favourite ? -LIMIT : this.#rank(at, depth, isExact);
    }

    let best = -LIMIT;
    let bestSquare = -1;
    for (let left = end; left > first && best < beta; left -= REPLY) {
      const at = takeLowest(first, end);
      const floor = Math.max(alpha, best);
      // After the first move, a narrow window is enough to show that another is no better.
      const isProbe = left !== end && depth > 1 && beta > floor + 1;
      let worth = this.#worthOfReply(at, empties, depth, floor, isProbe ? floor + 1 : beta);
      if (isProbe && worth > floor && worth < beta)
        worth = this.#worthOfReply(at, empties, depth, worth, beta);
      if (worth <= best) continue;
      best = worth;
      bestSquare = replies[at + SQUARE];
    }
    if (this.budget < 0) return 0;
    put(seen, entry, ownTop, ownBottom, otherTop, otherBottom);
    seen[entry + DEPTH] = depth;
    seen[entry + LOWER] = best > alpha ? best : -LIMIT;
    seen[entry + UPPER] = best < beta ? best : LIMIT;
    seen[entry + BEST] = bestSquare;
    return best;
  }

  #worthOfReply(at: number, empties: number, depth: number, alpha: number, beta: number): number {
    return (
      -this.#worth(
        replies[at],
        replies[at + 1],
        replies[at + 2],
        replies[at + 3],
        empties - 1,
        depth - 1,
        -beta | 0,
        -alpha | 0,
      ) | 0
    );
  }

  /** Lower is searched first. The further there is to go, the more a good order is worth paying for. */
  #rank(at: number, depth: number, isExact: boolean): number {
    if (depth === 1) return 0;
    // A reply with few moves is quick to search to the end.
    const moves = isExact
      ? 2 * DISC * countMoves(replies[at], replies[at + 1], replies[at + 2], replies[at + 3])
      : 0;
    if (isExact && depth < 8) return moves;
    this.budget--;
    return moves + guess(this.#weights, replies[at], replies[at + 1], replies[at + 2], replies[at + 3]);
  }

  #entryOf(ownTop: number, ownBottom: number, otherTop: number, otherBottom: number): number {
    return ENTRY * (mix(mix(mix(mix(0, ownTop), ownBottom), otherTop), otherBottom) >>> this.#shift);
  }
}

/** Fibonacci hashing: the multiplier is 2³² over the golden ratio. */
function mix(hash: number, half: number): number {
  return Math.imul(hash ^ (hash >>> 15) ^ half, 0x9e3779b1);
}

function holds(list: Int32Array, at: number, a: number, b: number, c: number, d: number): boolean {
  return list[at] === a && list[at + 1] === b && list[at + 2] === c && list[at + 3] === d;
}

function put(list: Int32Array, at: number, a: number, b: number, c: number, d: number): void {
  list[at] = a;
  list[at + 1] = b;
  list[at + 2] = c;
  list[at + 3] = d;
}

/** Writes the position after each legal move, from `first` on, and returns where the list ends. */
function listReplies(
  ownTop: number,
  ownBottom: number,
  otherTop: number,
  otherBottom: number,
  first: number,
): number {
  let at = first;
  let leftTop = movesOf(ownTop, ownBottom, otherTop, otherBottom);
  for (let leftBottom = rest.bottom; (leftTop | leftBottom) !== 0; at += REPLY) {
    const square = firstSquare(leftTop, leftBottom);
    leftTop ^= topBit(square);
    leftBottom ^= bottomBit(square);
    const top = flipsOf(ownTop, ownBottom, otherTop, otherBottom, square);
    const { bottom } = rest;
    put(
      replies,
      at,
      otherTop ^ top,
      otherBottom ^ bottom,
      ownTop | top | topBit(square),
      ownBottom | bottom | bottomBit(square),
    );
    replies[at + SQUARE] = square;
  }
  return at;
}

function takeLowest(first: number, end: number): number {
  let lowest = first;
  for (let at = first + REPLY; at < end; at += REPLY)
    if (replies[at + RANK] < replies[lowest + RANK]) lowest = at;
  replies[lowest + RANK] = TRIED;
  return lowest;
}
