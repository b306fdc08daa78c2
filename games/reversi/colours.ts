import type { Options, Seat } from '../../src/index.ts';

/** Seat 0 is White, except with tournament colours, where Black moves first as in Othello. */
export function isWhite(seat: Seat, options: Options): boolean {
  return (seat === 0) !== (options.colours === 'tournament');
}
