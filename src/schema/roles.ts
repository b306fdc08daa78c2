// Plain ints and arrays that also say what they stand for, so that a page can show names and colours.
import { everyone } from '../subset/seats.ts';
import { array, int, type Schema, type Shape, uint } from './shapes.ts';

type Role = 'seat' | 'owner' | 'seats' | 'by-seat';

/** The blank value of an `owner`. */
export const NO_OWNER = -1;

function withRole<T>(schema: Schema<T>, role: Role): Schema<T> {
  return Object.assign(schema, { role });
}

export function roleOf(shape: Shape): Role | undefined {
  return (shape as { role?: Role }).role;
}

/** One of `count` seats. */
export function seatNumber(count: number): Schema<number> {
  return withRole(uint(count - 1), 'seat');
}

/** One of `count` seats, or `NO_OWNER`. */
export function owner(count: number): Schema<number> {
  return withRole(int(NO_OWNER, count - 1), 'owner');
}

/** A `SeatSet` of up to `count` seats. */
export function seatSet(count: number): Schema<number> {
  return withRole(uint(everyone(count)), 'seats');
}

/** An array with an item for each of `count` seats. */
export function bySeat<T>(item: Schema<T>, count: number): Schema<T[]> {
  return withRole(array(item, count), 'by-seat');
}
