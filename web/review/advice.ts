import { blank, type Played, playStep } from '../../src/index.ts';
import type { Recording } from '../replay/recording.ts';
import type { Move } from '../table/moves.ts';
import type { Judgement } from './judgement.ts';

export interface Advice {
  readonly better: unknown;
  /** The game up to the mistake, with the better move in its place. */
  readonly steps: readonly Played[];
  /** What to say beside the move that was played, and beside the better one. */
  readonly verdict: string;
  readonly instead: string;
}

export function adviceOn({ title, names, history }: Recording, move: Move, judgement: Judgement): Advice {
  const { game, guide } = title;
  const inputs = names.map((_, seat) =>
    seat === judgement.seat ? { ...blank(game.stepInput), input: judgement.best } : undefined,
  );
  const step = playStep(game, history[move.turn - 1].before, inputs);
  const better = guide.describe(step, names)?.short ?? 'another move';
  return {
    better: judgement.best,
    steps: [...history.slice(0, move.turn - 1), step],
    verdict: `A ${judgement.fault}: ${move.short}. Better was ${better}.`,
    instead: `With ${better} in place of ${move.short}.`,
  };
}
