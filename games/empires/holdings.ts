import type { Seat } from '../../src/index.ts';
import { MAPS } from './maps.ts';
import type { Board } from './state.ts';

export function countTerritories(board: Board, seat: Seat): number {
  let count = 0;
  for (const territory of board.territories) if (territory.owner === seat) count++;
  return count;
}

/** Open and hidden. */
export function countTroops(board: Board, seat: Seat): number {
  let count = board.hidden[seat];
  for (const territory of board.territories) if (territory.owner === seat) count += territory.troops;
  return count;
}

export function holdsAll(board: Board, seat: Seat, territories: readonly number[]): boolean {
  return territories.every((at) => board.territories[at].owner === seat);
}

/** The troops that a seat may deploy in this round. */
export function allowanceOf(board: Board, seat: Seat): number {
  let allowance = Math.max(3, Math.floor(countTerritories(board, seat) / 3));
  for (const region of MAPS[board.map].regions) {
    if (holdsAll(board, seat, region.territories)) allowance += region.bonus;
  }
  return allowance;
}

/** How many of them may be hidden. */
export function hidingLimit(board: Board, seat: Seat): number {
  return board.fog ? Math.ceil(allowanceOf(board, seat) / 2) : 0;
}
