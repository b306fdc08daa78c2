import type { Played } from '../../src/engine/played.ts';
import type { Guide } from '../../src/guide.ts';
import { seatList } from '../../src/seat-list.ts';
import { listOf } from '../words.ts';

export type Move = NonNullable<ReturnType<Guide['describe']>> & { readonly turn: number };

const described = new WeakMap<Played, Move | undefined>();

function describeForfeit({ forfeited }: Played, names: readonly string[]): ReturnType<Guide['describe']> {
  const gone = seatList(forfeited).map((seat) => names[seat]);
  if (gone.length === 0) return undefined;
  return { short: 'Forfeits', spoken: `${listOf(gone)} forfeited.`, seat: seatList(forfeited)[0] };
}

/** The steps that a player would call moves. Each is described once, however often the list is drawn. */
export function movesOf(
  guide: Guide,
  history: readonly (Played | undefined)[],
  names: readonly string[],
): Move[] {
  return history.flatMap((step, index) => {
    if (!step) return [];
    if (!described.has(step)) {
      const words = guide.describe(step, names) ?? describeForfeit(step, names);
      described.set(step, words && { ...words, turn: index + 1 });
    }
    return described.get(step) ?? [];
  });
}
