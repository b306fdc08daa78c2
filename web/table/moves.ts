import { listOf } from '../../channel/index.ts';
import type { Guide, OpeningsIn, Played } from '../../src/index.ts';
import { seatList } from '../../src/index.ts';

export type Move = NonNullable<ReturnType<Guide['describe']>> & {
  readonly turn: number;
  /** From 1; unknown while earlier moves are not loaded. */
  readonly number?: number;
  /** In a review. */
  readonly fault?: 'mistake' | 'blunder';
};

function describeForfeit({ forfeited }: Played, names: readonly string[]): ReturnType<Guide['describe']> {
  const gone = seatList(forfeited).map((seat) => names[seat]);
  if (gone.length === 0) return undefined;
  return {
    short: `${listOf(gone)} left`,
    spoken: `${listOf(gone)} forfeited.`,
    seat: seatList(forfeited)[0],
  };
}

/** The steps that a player would call moves. Following a game costs only its new steps. */
export class Moves {
  private readonly moves: Move[] = [];
  private readonly seen: (Played | undefined)[] = [];

  constructor(
    private readonly guide: Guide,
    private readonly names: readonly string[],
    private readonly openingsIn?: OpeningsIn,
  ) {}

  /** The list is changed in place by the next call. Step `i` leads to turn `i + 1`. */
  upTo(history: readonly (Played | undefined)[], turn = history.length): readonly Move[] {
    const { moves, seen, guide, names } = this;
    // Earlier steps have been loaded, or a pending step has been replaced.
    if (!seen[0] && history[0]) seen.length = 0;
    while (seen.length > turn || (seen.length > 0 && seen.at(-1) !== history[seen.length - 1])) seen.pop();
    while ((moves.at(-1)?.turn ?? 0) > seen.length) moves.pop();
    while (seen.length < turn) {
      const step = history[seen.length];
      seen.push(step);
      const words = step && (guide.describe(step, names, this.openingsIn) ?? describeForfeit(step, names));
      if (words) moves.push({ ...words, turn: seen.length, number: seen[0] && moves.length + 1 });
    }
    return moves;
  }
}
