import type { Fault } from './fault.ts';
import type { Plan, Trial } from './trial.ts';

/** A fault, and the game that shows it. */
export interface Evidence {
  readonly fault: Fault;
  readonly trial: Trial;
}

export interface Search {
  /** Plays the plan as far as it is legal. */
  replay(plan: Plan): Trial;
  /** A new random game of at most this many turns. */
  improvise(maxTurns: number): Trial;
  faultsOf(trial: Trial): Promise<Fault[]>;
  /** How many turns each of the two ways may play. */
  readonly turns: number;
}

export const lengthOf = ({ script }: Fault): number => script?.steps.length ?? 0;

/** Looks for the same kind of fault in shorter random games, and then cuts every move that isn't needed. */
export async function shorten(evidence: Evidence, search: Search): Promise<Fault> {
  let best = evidence;
  let turnsLeft = search.turns;
  async function improves(trial: Trial): Promise<boolean> {
    turnsLeft -= trial.turns + 1;
    const fault = (await search.faultsOf(trial)).find(({ kind }) => kind === best.fault.kind);
    const isBetter =
      fault && (lengthOf(fault) - lengthOf(best.fault) || trial.moves.length - best.trial.moves.length) < 0;
    if (isBetter) best = { fault, trial };
    return isBetter === true;
  }

  while (turnsLeft > 0 && lengthOf(best.fault) > 1) await improves(search.improvise(best.trial.turns + 1));
  turnsLeft = search.turns;
  for (let size = best.trial.moves.length; size > 0; size = size > 4 ? size >> 1 : size - 1) {
    for (let end = best.trial.moves.length; end >= size && turnsLeft > 0; end--) {
      const moves = best.trial.moves.toSpliced(end - size, size);
      if (await improves(search.replay({ ...best.trial, moves }))) end = best.trial.moves.length + 1;
    }
  }
  return best.fault;
}
