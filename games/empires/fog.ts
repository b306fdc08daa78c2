// Hiding and mustering, as far as everyone sees them. The circuits vouch for the rest.
import {
  accept,
  type Claim,
  NOBODY,
  noProof,
  only,
  prove,
  refuse,
  type Seat,
  type SeatSet,
  union,
  type Verdict,
} from '../../src/index.ts';
import { hidingLimit } from './holdings.ts';
import { reinforce } from './orders.ts';
import { type Board, MOST_HIDDEN, MOST_TERRITORIES, NEUTRAL, type Orders, type Territory } from './state.ts';

/** Troops by territory as one number: four bits each, with territory 0 lowest. */
export function layerOf(troops: readonly number[]): bigint {
  let layer = 0n;
  for (let at = MOST_TERRITORIES - 1; at >= 0; at--) layer = (layer << 4n) | BigInt(troops[at]);
  return layer;
}

export function mustShow(territory: Territory, seat: Seat): boolean {
  return territory.owner === seat && territory.isInvolved;
}

/** The seats with hidden troops and an involved territory. */
export function mustering(board: Board): SeatSet {
  let seats = NOBODY;
  for (const { owner, isInvolved } of board.territories) {
    if (isInvolved && owner !== NEUTRAL && board.hidden[owner] > 0) seats = union(seats, only(owner));
  }
  return seats;
}

export function checkHiding(board: Board, seat: Seat, orders: Orders): Verdict {
  return orders.hidden > hidingLimit(board, seat) ? refuse('hides-too-many') : accept();
}

export function checkMuster(board: Board, seat: Seat, shown: Orders): Verdict {
  if (shown.hidden !== 0) return refuse('unused-field');
  if (shown.marches.some(({ from, to, troops }) => from + to + troops > 0)) return refuse('unused-field');
  let total = 0;
  for (let at = 0; at < MOST_TERRITORIES; at++) {
    // More than four bits would spill into the next territory of the layer, and pass for troops there.
    if (shown.troops[at] > (mustShow(board.territories[at], seat) ? MOST_HIDDEN : 0))
      return refuse('false-muster');
    total += shown.troops[at];
  }
  return total > board.hidden[seat] ? refuse('false-muster') : accept();
}

export function muster(board: Board, seat: Seat, shown: Orders): void {
  for (let at = 0; at < MOST_TERRITORIES; at++) {
    reinforce(board.territories[at], shown.troops[at]);
    board.hidden[seat] -= shown.troops[at];
  }
  board.commitments[seat] = shown.commitment;
}

export function proof(board: Board, seat: Seat, orders: Orders): Claim {
  const isMuster = board.phase === 'muster';
  if (!isMuster && orders.hidden === 0) return noProof();
  // A bit for each territory that the proof is about: the seat's own, and at a muster only the involved.
  let places = 0n;
  for (let at = MOST_TERRITORIES - 1; at >= 0; at--) {
    const territory = board.territories[at];
    const counts = isMuster ? mustShow(territory, seat) : territory.owner === seat;
    places = (places << 1n) | (counts ? 1n : 0n);
  }
  const commitment = board.commitments[seat];
  if (isMuster) return prove('muster', [commitment, orders.commitment, places, layerOf(orders.troops)]);
  return prove('hide', [commitment, orders.commitment, places, BigInt(orders.hidden)]);
}
