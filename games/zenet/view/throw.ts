import { throwOf, throwsAgain } from '../movement.ts';
import type { Board } from '../state.ts';
import type { ZenetScene } from './targets.ts';

/** A throw on the mat. `fall` is undefined if this view never learned it. */
export interface Throw {
  readonly seat: number;
  readonly fall: number | undefined;
  readonly isPrivate: boolean;
}

/** The throw that led to `board`. Only the opening that `board` commits to shows a private one. */
export function throwIn(board: Board, { state, openings, openingsIn }: ZenetScene): Throw {
  const seat = board.mover;
  const isPrivate = board.hiddenCount[seat] > 0;
  const opening =
    state.commitments[seat] === board.commitments[seat] ? openings[seat] : openingsIn?.(board)[seat];
  return { seat, isPrivate, fall: isPrivate ? opening && board.sticks ^ opening.mask : board.sticks };
}

export function captionOf(who: string, { fall, isPrivate }: Throw): string {
  if (fall === undefined) return `${who} threw\nin secret`;
  const distance = throwOf(fall);
  const note = throwsAgain(distance)
    ? `\nand ${who === 'You' ? 'go' : 'goes'} again`
    : isPrivate
      ? '\nin secret'
      : '';
  return `${who} threw a ${distance}${note}`;
}
