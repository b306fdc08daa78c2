import { partsOf } from '../platform/catalogue.ts';

/** Starts the largest download while players are still reading and joining. A failure shows when it is needed. */
export function preloadBoard(game: string): void {
  void Promise.allSettled([partsOf(game).view()]);
}
