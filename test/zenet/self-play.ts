import bot from '../../games/zenet/bot.ts';
import type { Known } from '../../games/zenet/choices.ts';
import { resolve } from '../../games/zenet/choices.ts';
import zenet from '../../games/zenet/rules.ts';
import { Board } from '../../games/zenet/state.ts';
import { type BotLevel, copy, seededRandom } from '../../src/index.ts';

/** Plays one game without hashing anything. Gives the winner, and every position in which a seat was awaited. */
export function selfPlay(seed: number, levels: BotLevel[] = [1, 1]) {
  const random = seededRandom(seed);
  const fourBits = () => Math.floor(random() * 16);
  const openings = [0, 1].map(() => ({ mask: 0, hidden: 0n, salt: 0n }));
  const positions: Known[] = [];
  let board = zenet.setup({}, 2);
  while (board.phase !== 'over') {
    if (board.phase === 'throw') board = { ...board, phase: 'move', sticks: fourBits() };
    const seat = board.phase === 'answer' ? 1 - board.mover : board.mover;
    const known = { state: board, seat, opening: openings[seat] };
    positions.push(known);
    const { told, hidden } = resolve(known, bot.choose(known, levels[seat], random));
    openings[seat] = hidden === 0n ? { mask: 0, hidden, salt: 0n } : { mask: fourBits(), hidden, salt: 7n };
    board = zenet.step(copy(Board, board), [told, told]);
  }
  return { winner: zenet.outcome(board).indexOf(1), positions };
}
