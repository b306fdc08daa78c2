import type { Played, Seat } from '../../src/index.ts';
import type { Board, Placement } from './rules.ts';
import { squaresOf } from './squares.ts';

export interface Move {
  readonly seat: Seat;
  readonly square: number;
  readonly turned: readonly number[];
  /** Whether the other seat has no answer, and is passed over. */
  readonly playsAgain: boolean;
}

/** What a step did on the board; undefined for a step that placed no disc, such as a resignation. */
export function moveOf({ kind, before, after, inputs }: Played<Board, Placement>): Move | undefined {
  const seat = before.state.mover;
  const placement = inputs[seat];
  if (kind !== 'play' || !placement) return undefined;
  return {
    seat,
    square: placement.square,
    turned: squaresOf(before.state.discs[1 - seat] & after.state.discs[seat]),
    playsAgain: !after.state.over && after.state.mover === seat,
  };
}
