import type { Played } from '../../src/engine/played.ts';
import type { Guide } from '../../src/guide.ts';

export type Move = NonNullable<ReturnType<Guide['describe']>> & { readonly turn: number };

const described = new WeakMap<Played, Move | undefined>();

/** The steps that a player would call moves. Each is described once, however often the list is drawn. */
export function movesOf(
  guide: Guide,
  history: readonly (Played | undefined)[],
  names: readonly string[],
): Move[] {
  return history.flatMap((step, index) => {
    if (!step) return [];
    if (!described.has(step)) {
      const words = guide.describe(step, names);
      described.set(step, words && { ...words, turn: index + 1 });
    }
    return described.get(step) ?? [];
  });
}
