import { partsOf } from '../platform/catalogue.ts';

/** Starts the largest downloads while players are still reading and joining. A failure shows when they are needed. */
export function preloadTable(game: string): void {
  void Promise.allSettled([import('./stored-table.tsx'), partsOf(game).view()]);
}
