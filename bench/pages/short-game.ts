import { isOver, select, timeClick, until } from './in-page.ts';

export const HOT_SEAT = { against: ['Someone at this device'] };

/** Runs in a page at a new hot-seat table of Reversi, and plays the shortest game there is. */
export async function playShortGame(): Promise<void> {
  for (const square of ['f5', 'd6', 'c5', 'f6', 'e7', 'f4', 'g5', 'e6', 'e3']) {
    await timeClick(await until(() => select(`[data-target=${square}][data-legal]`)));
  }
  await until(isOver);
}
