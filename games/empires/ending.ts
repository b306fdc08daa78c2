import { countSeats, has, NOBODY, only, type SeatSet, union, without } from '../../src/index.ts';
import { mustering } from './fog.ts';
import { countTerritories, countTroops } from './holdings.ts';
import { clearMarches } from './orders.ts';
import { type Board, MOST_HIDDEN, MOST_TERRITORIES, MOST_TROOPS, NEUTRAL } from './state.ts';

/** More than all the troops there can be, so that they only break a tie of territories. */
const TERRITORY_WEIGHT = MOST_TERRITORIES * (MOST_TROOPS + MOST_HIDDEN) + 1;

function leaders(board: Board): SeatSet {
  let seats = NOBODY;
  let best = 0;
  for (let seat = 0; seat < board.seats; seat++) {
    const standing = countTerritories(board, seat) * TERRITORY_WEIGHT + countTroops(board, seat);
    if (standing > best) seats = NOBODY;
    best = Math.max(best, standing);
    if (standing === best) seats = union(seats, only(seat));
  }
  return seats;
}

function finish(board: Board, winners: SeatSet): void {
  board.phase = 'over';
  board.winners = winners;
}

export function endRound(board: Board): void {
  for (const territory of board.territories) territory.isInvolved = false;
  for (let seat = 0; seat < board.seats; seat++) {
    clearMarches(board, seat);
    if (countTerritories(board, seat) === 0) board.playing = without(board.playing, only(seat));
  }
  board.round++;
  board.phase = 'orders';
  if (countSeats(board.playing) === 1 || board.round === board.rounds) finish(board, leaders(board));
}

/** The seats turn neutral. What the others hold doesn't change, so orders that they have sealed stay good. */
export function forfeit(board: Board, seats: SeatSet): Board {
  for (const territory of board.territories) if (has(seats, territory.owner)) territory.owner = NEUTRAL;
  for (let seat = 0; seat < board.seats; seat++) {
    if (!has(seats, seat)) continue;
    board.hidden[seat] = 0;
    clearMarches(board, seat);
  }
  const staying = without(board.playing, seats);
  // If all go at once, none of them is out: they split the pot.
  if (staying !== NOBODY) board.playing = staying;
  if (countSeats(staying) < 2) finish(board, board.playing);
  else if (board.phase === 'muster' && mustering(board) === NOBODY) board.phase = 'resolve';
  return board;
}
