import { NOBODY, type Played } from '../../../src/index.ts';
import { type Episode, reportRound } from '../report.ts';
import type { Board, Orders } from '../state.ts';

export type Step = Played<Board, Orders>;

const reports = new WeakMap<Step, Episode[]>();

/** Seals and chance commitments change nothing on the map. */
export function isWorthPlaying({ before, after, forfeited }: Step): boolean {
  return forfeited !== NOBODY || before.state.phase !== after.state.phase;
}

/** By territory: the open troops that a reveal or a muster added. */
export function arrivalsOf(before: Board, after: Board): number[] {
  return after.territories.map(({ troops }, at) => troops - before.territories[at].troops);
}

export function resolvesRound({ roll, before }: Step): boolean {
  return roll !== undefined && before.state.phase === 'resolve';
}

/** The marches of a step that resolves a round. They are worked out once. */
export function episodesOf(step: Step): Episode[] {
  const episodes = reports.get(step) ?? reportRound(step.before.state, step.roll ?? 0n);
  reports.set(step, episodes);
  return episodes;
}
