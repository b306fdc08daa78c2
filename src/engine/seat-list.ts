import { has, MAX_SEATS, NOBODY, only, type Seat, type SeatSet, union } from '../subset/seats.ts';

const LISTS: readonly (readonly Seat[])[] = Array.from({ length: 2 ** MAX_SEATS }, (_, seats) =>
  [...Array(MAX_SEATS).keys()].filter((seat) => has(seats, seat)),
);

/** The members of a set, in seat order. Not for use in rules. */
export function seatList(seats: SeatSet): readonly Seat[] {
  return LISTS[seats];
}

/** The seats whose entry in a list by seat is truthy. Not for use in rules. */
export function seatsWith(bySeat: readonly unknown[]): SeatSet {
  let seats = NOBODY;
  for (let seat = 0; seat < bySeat.length; seat++) if (bySeat[seat]) seats = union(seats, only(seat));
  return seats;
}
