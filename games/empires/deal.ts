import { draw, has } from '../../src/index.ts';
import { MAPS } from './maps.ts';
import type { Board } from './state.ts';

/** Shuffles the territories and deals them evenly. The share of a seat that has already left stays neutral. */
export function deal(board: Board, roll: bigint): void {
  const size = MAPS[board.map].size;
  const order = Array.from({ length: size }, (_, at) => at);
  for (let i = size - 1; i > 0; i--) {
    const j = draw(roll, i, i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  for (let k = 0; k < size - (size % board.seats); k++) {
    const seat = k % board.seats;
    if (has(board.playing, seat)) board.territories[order[k]].owner = seat;
  }
  board.phase = 'orders';
}
