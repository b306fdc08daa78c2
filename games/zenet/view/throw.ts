import { throwOf, throwsAgain } from '../movement.ts';
import type { ZenetScene } from './targets.ts';

/** A throw on the mat. `fall` is undefined if this view never learned it. */
export interface Throw {
  readonly seat: number;
  readonly fall: number | undefined;
  readonly isPrivate: boolean;
}

/** The throw of a roll, by default the latest. Only the mover's opening at that time shows a private one. */
export function throwIn(scene: ZenetScene, roll = scene.lastRoll): Throw | undefined {
  const isOpen = scene.state.phase === 'move' && roll === scene.lastRoll;
  const board = isOpen ? scene.state : roll?.after.state;
  if (!board) return undefined;
  const seat = board.mover;
  const isPrivate = board.hiddenCount[seat] > 0;
  const opening = isOpen ? scene.openings[seat] : roll && scene.openingsIn?.(roll.after)[seat];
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
