import {
  type Appraisal,
  type Bot,
  type BotLevel,
  type Knowledge,
  pick,
  type Random,
} from '../../src/index.ts';
import { bestMove, type Effort, worthOfMove } from './bot/best-move.ts';
import { DISC } from './bot/guess.ts';
import { countEmpty, type Halves, halvesOf } from './bot/halves.ts';
import { Search } from './bot/search.ts';
import encoded from './bot/weights.json' with { type: 'json' };
import type { Board, Placement } from './rules.ts';
import { legalSquares } from './squares.ts';

const WEIGHTS = Int8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));

const LEVELS: Readonly<Record<2 | 3, Effort>> = {
  2: { positions: 0, exactFrom: 5 },
  3: { positions: 1_500_000, exactFrom: 16 },
};
/** Until so many squares are empty, a random move will do if it is nearly the best. Otherwise one win could be learnt by heart. */
const OPENING = { until: 46, slack: 1.5 * DISC };
/** A review has some sixty moves to get through. */
const REVIEW: Effort = { positions: 100_000, exactFrom: 16 };

/** A fresh one each time, so that no answer depends on an earlier question. */
function searchFor({ positions }: Effort): Search {
  return new Search(WEIGHTS, positions > 0 ? 17 : 1);
}

function positionOf({ discs, mover }: Board): Halves {
  return halvesOf(discs[mover], discs[1 - mover]);
}

export function bestSquare(state: Board, effort: Effort, random: Random): number {
  const squares = legalSquares(state);
  if (squares.length === 1) return squares[0];
  const whim = pick(squares, random);
  const position = positionOf(state);
  const search = searchFor(effort);
  const { square, worth, depth } = bestMove(search, position, [...new Set([whim, ...squares])], effort);
  if (square === whim || countEmpty(...position) <= OPENING.until) return square;
  return worthOfMove(search, position, whim, depth) >= worth - OPENING.slack ? whim : square;
}

/** Level 1 plays at random, level 2 judges the board after its own move, and level 3 looks far ahead. */
function choose({ state }: Knowledge<Board>, level: BotLevel, random: Random): Placement {
  return {
    square: level === 1 ? pick(legalSquares(state), random) : bestSquare(state, LEVELS[level], random),
  };
}

/** Leads are in discs at the end of the game. */
function appraise(state: Board, _seat: number, played: Placement): Appraisal<Placement> {
  const position = positionOf(state);
  const search = searchFor(REVIEW);
  const order = [...new Set([played.square, ...legalSquares(state)])];
  const { square, worth, depth } = bestMove(search, position, order, REVIEW);
  const inDiscs = (found: number): number => Math.max(-64, Math.min(64, found / DISC)) || 0;
  const asPlayed = played.square === square ? worth : worthOfMove(search, position, played.square, depth);
  return {
    // The last round may have ended before it came to the move that was played.
    best: asPlayed >= worth ? played : { square },
    lead: inDiscs(Math.max(worth, asPlayed)),
    leadAsPlayed: inDiscs(asPlayed),
    isExact: depth === countEmpty(...position),
  };
}

const bot: Bot<Board, unknown, Placement> = { choose, appraise };
export default bot;
