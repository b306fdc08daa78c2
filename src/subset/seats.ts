// Bit operators on numbers are safe here, since a set has at most four bits.

export type Seat = number;
/** Seats as bits: seat `s` is bit `s`. */
export type SeatSet = number;

export const MAX_SEATS = 4;
export const NOBODY: SeatSet = 0;

export function only(seat: Seat): SeatSet {
  return 1 << seat;
}

/** Every seat of a table with `count` seats. */
export function everyone(count: number): SeatSet {
  return (1 << count) - 1;
}

export function has(seats: SeatSet, seat: Seat): boolean {
  return ((seats >> seat) & 1) === 1;
}

export function union(first: SeatSet, second: SeatSet): SeatSet {
  return first | second;
}

export function without(seats: SeatSet, removed: SeatSet): SeatSet {
  return seats & (15 ^ removed);
}

export function countSeats(seats: SeatSet): number {
  return (seats & 1) + ((seats >> 1) & 1) + ((seats >> 2) & 1) + ((seats >> 3) & 1);
}
