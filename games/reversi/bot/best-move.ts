import { afterMove, countEmpty, type Halves } from './halves.ts';
import { LIMIT, type Search, UNLIMITED } from './search.ts';

export interface Effort {
  /** It looks a move further each round, until it has visited this many positions. The first round is always finished. */
  readonly positions: number;
  /** With no more empty squares than this, it looks to the end of the game, whatever that takes. */
  readonly exactFrom: number;
}

export interface Found {
  readonly square: number;
  readonly worth: number;
  /** How many moves ahead it looked, this one included. */
  readonly depth: number;
}

/** Enough to put the moves in a good order for the exact search. */
const POSITIONS_BEFORE_EXACT = 3000;

export function worthOfMove(search: Search, position: Halves, square: number, depth: number): number {
  search.budget = UNLIMITED;
  return -search.worthOf(afterMove(position, square), depth - 1);
}

/** The best of `order` at this depth, which goes to its front. If the budget runs out, the best of those finished. */
function searchRound(search: Search, position: Halves, order: number[], depth: number): Found | undefined {
  let found: Found | undefined;
  for (const [index, square] of [...order].entries()) {
    const reply = afterMove(position, square);
    const floor = found?.worth ?? -LIMIT;
    if (found && -search.worthOf(reply, depth - 1, -floor - 1, -floor) <= floor) continue;
    const worth = -search.worthOf(reply, depth - 1, -LIMIT, -floor);
    if (search.budget < 0) break;
    found = { square, worth, depth };
    order.unshift(...order.splice(index, 1));
  }
  return found;
}

/** The best of these legal `squares`. Among equals the earliest wins. */
export function bestMove(
  search: Search,
  position: Halves,
  squares: readonly number[],
  effort: Effort,
): Found {
  const empties = countEmpty(...position);
  const isExact = empties <= effort.exactFrom;
  const order = [...squares];
  search.budget = UNLIMITED;
  let found = searchRound(search, position, order, 1) as Found;
  search.budget = isExact ? Math.min(effort.positions, POSITIONS_BEFORE_EXACT) : effort.positions;
  for (let depth = 2; depth <= empties && search.budget > 0; depth++) {
    found = searchRound(search, position, order, depth) ?? found;
  }
  if (!isExact) return found;
  search.budget = UNLIMITED;
  return searchRound(search, position, order, empties) as Found;
}
