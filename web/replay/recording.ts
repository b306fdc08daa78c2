import type { Ending } from '../../channel/model/ending.ts';
import type { Terms } from '../../channel/model/terms.ts';
import type { LogEntry } from '../../channel/protocol/log.ts';
import { playedSteps } from '../../channel/transcript/history.ts';
import { openingsIn } from '../../channel/transcript/openings.ts';
import { isOver } from '../../src/engine/steps.ts';
import {
  type GameKit,
  NOBODY,
  type Options,
  openingPosition,
  type Played,
  type Replayed,
  sharesOf,
} from '../../src/index.ts';
import type { Title } from '../platform/catalogue.ts';
import { resultHeadline } from '../table/result-headline.ts';

/** A game to step through, from the store, a file or a table that is being watched. */
export interface Recording {
  readonly title: Title;
  readonly options: Options;
  readonly names: readonly string[];
  readonly first: unknown;
  /** Step `i` leads to turn `i + 1`. */
  readonly history: readonly Played[];
  /** Such as "Amber Fox won"; none while the game runs. */
  readonly result?: string;
  readonly problem?: string;
  /** By seat: what is hidden at this turn, where its owner has shown it. */
  openingsAt(turn: number): readonly unknown[];
}

export function stateAt({ first, history }: Recording, turn: number): unknown {
  return turn === 0 ? first : history[turn - 1].after.state;
}

function endingIn({ game }: GameKit, log: readonly LogEntry[], last?: Played): Ending | undefined {
  const agreed =
    log.findLast((entry) => entry.type === 'closing')?.shares ??
    log.findLast((entry) => entry.type === 'result')?.result.shares;
  const shares = agreed ?? (last && isOver(game, last.after) ? sharesOf(game, last.after) : undefined);
  return shares && { kind: 'rules', shares };
}

export function recordingOfLog(
  title: Title,
  kit: GameKit,
  terms: Terms,
  log: readonly LogEntry[],
): Recording {
  const names = terms.seats.map(({ name }) => name);
  const history = playedSteps(kit.game, log).map(({ played }) => played);
  const openingOf = openingsIn(kit, log);
  const ending = endingIn(kit, log, history.at(-1));
  const recording: Recording = {
    title,
    options: terms.options,
    names,
    first: openingPosition(kit.game, terms.options, names.length).state,
    history,
    result: ending && resultHeadline(ending, names, []).text,
    openingsAt: (turn) => names.map((_, seat) => openingOf(stateAt(recording, turn), seat)),
  };
  return recording;
}

export function recordingOfNotation(title: Title, { options, seats, steps, report }: Replayed): Recording {
  const opening = openingPosition(title.game, options, seats);
  const names = Array.from({ length: seats }, (_, seat) => title.guide.seat(seat, options).name);
  const history = steps.map(
    (step): Played => ({
      ...step,
      kind: step.forfeited !== NOBODY ? 'forfeit' : step.roll === undefined ? 'play' : 'chance',
      before: { ...opening, phase: 'play', state: step.before },
      after: { ...opening, phase: 'play', state: step.after },
    }),
  );
  const shares = names.map((_, seat) => Number(report.winners.includes(seat)));
  const reason = report.refused?.reason.replace(/^.*\//, '');
  return {
    title,
    options,
    names,
    first: steps[0]?.before ?? opening.state,
    history,
    result: report.winners.length > 0 ? resultHeadline({ kind: 'rules', shares }, names, []).text : undefined,
    problem: reason && `The record stops at an illegal move. ${title.guide.reasons[reason] ?? reason}`,
    openingsAt: (turn) => steps[turn - 1]?.openings ?? names.map(() => undefined),
  };
}
