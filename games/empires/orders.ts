// The reveal. Whatever is wrong in a seat's orders is cut down or dropped here, so that none can stop a round.
import { accept, isAccepted, refuse, type Seat, type Verdict } from '../../src/index.ts';
import { allowanceOf } from './holdings.ts';
import { MAPS } from './maps.ts';
import {
  type Board,
  type March,
  MOST_TERRITORIES,
  MOST_TROOPS,
  type Orders,
  type Territory,
} from './state.ts';

export function reinforce(territory: Territory, troops: number): void {
  territory.troops = Math.min(MOST_TROOPS, territory.troops + troops);
}

function deploy(board: Board, seat: Seat, orders: Orders): void {
  let left = allowanceOf(board, seat) - orders.hidden;
  board.hidden[seat] += orders.hidden;
  for (let at = 0; at < MOST_TERRITORIES; at++) {
    if (board.territories[at].owner !== seat) continue;
    const troops = Math.min(left, orders.troops[at]);
    reinforce(board.territories[at], troops);
    left -= troops;
  }
}

/** Whether a march stands once the seat has deployed. */
export function checkMarch(board: Board, seat: Seat, march: March): Verdict {
  if (march.troops === 0) return refuse('no-troops');
  if (board.territories[march.from].owner !== seat) return refuse('not-yours');
  if (board.territories[march.from].troops === 1) return refuse('lone-troop');
  return MAPS[board.map].neighbours[march.from].includes(march.to) ? accept() : refuse('no-border');
}

export function placeOrders(board: Board, seat: Seat, orders: Orders): void {
  deploy(board, seat, orders);
  let kept = 0;
  for (let rank = 0; rank < MAPS[board.map].marches; rank++) {
    const march = orders.marches[rank];
    if (!isAccepted(checkMarch(board, seat, march))) continue;
    board.marches[seat][kept] = { ...march };
    kept++;
    board.territories[march.from].isInvolved = true;
    board.territories[march.to].isInvolved = true;
  }
}

export function clearMarches(board: Board, seat: Seat): void {
  for (const march of board.marches[seat]) {
    march.from = 0;
    march.to = 0;
    march.troops = 0;
  }
}
