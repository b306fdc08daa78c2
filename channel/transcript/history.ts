import { decode, type Game, type Played, type Position } from '../../src/index.ts';
import { playInputs } from '../protocol/inputs.ts';
import type { LogEntry, StepEntry } from '../protocol/log.ts';

export interface PlayedEntry {
  readonly entry: StepEntry;
  readonly played: Played;
}

/** A log without the steps that later entries replaced. */
export function survivingEntries(log: readonly LogEntry[]): LogEntry[] {
  let replacedFrom = Infinity;
  const surviving = log.toReversed().filter((entry) => {
    if (entry.type !== 'step' && entry.type !== 'leave') return true;
    if (entry.turn >= replacedFrom) return false;
    if (entry.type === 'step') replacedFrom = entry.turn;
    return true;
  });
  return surviving.reverse();
}

export function stepEntries(log: readonly LogEntry[]): StepEntry[] {
  return survivingEntries(log).filter((entry) => entry.type === 'step');
}

/** The steps of a trusted log, or of its tail, after its first state. */
export function playedSteps(game: Game, log: readonly LogEntry[]): PlayedEntry[] {
  const [first, ...rest] = stepEntries(log);
  if (!first) return [];
  let position: Position = decode(game.position, first.state);
  return rest.map((entry) => {
    const played = playInputs(game, position, entry.inputs, entry.timedOut);
    position = played.after;
    return { entry, played };
  });
}
