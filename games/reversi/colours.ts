import type { Options, Seat } from '../../src/index.ts';

/** Black moves first, as in Othello, except with casual colours. */
export function isWhite(seat: Seat, options: Options): boolean {
  return (seat === 0) === (options.colours === 'casual');
}
