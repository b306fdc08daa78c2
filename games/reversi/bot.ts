import { type Bot, type BotLevel, type Knowledge, pick, type Random } from '../../src/index.ts';
import type { Board, Placement } from './rules.ts';
import { bestSquare } from './search.ts';
import { legalSquares } from './squares.ts';

/** How many positions each searching level may visit. */
const NODES = { 2: 150, 3: 40_000 };

/** Level 1 plays at random, level 2 looks two or three moves ahead, and level 3 about six. */
function choose({ state, seat }: Knowledge<Board>, level: BotLevel, random: Random): Placement {
  const squares = legalSquares(state);
  const first = pick(squares, random);
  if (level === 1) return { square: first };
  // The search keeps the earliest of equal moves, so a random start varies the games.
  const order = [first, ...squares.filter((square) => square !== first)];
  return { square: bestSquare(state.discs[seat], state.discs[1 - seat], order, NODES[level]) };
}

const bot: Bot<Board, unknown, Placement> = { choose };
export default bot;
