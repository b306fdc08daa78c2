import type { LogEntry, OpeningsNote, Terms } from '../../channel/index.ts';
import {
  cleanName,
  describeStanding,
  isOpeningsNote,
  openingsIn,
  outcomeHeadline,
  playedSteps,
  type Standing,
  standingOfLog,
  type Wording,
} from '../../channel/index.ts';
import type { Position } from '../../src/index.ts';
import {
  type GameKit,
  NOBODY,
  type OpeningsIn,
  type Options,
  openingPosition,
  type Played,
  type Replayed,
} from '../../src/index.ts';
import { finalScore, type Title } from '../platform/catalogue.ts';

/** A game to step through, from the store, a file or a table that is being watched. */
export interface Recording {
  readonly title: Title;
  readonly options: Options;
  readonly names: readonly string[];
  /** Who played and where, if a file says so. */
  readonly caption?: string;
  readonly first: Position;
  /** Step `i` leads to turn `i + 1`. */
  readonly history: readonly Played[];
  /** How it ended, and where the money went; none while the game runs. */
  readonly result?: Wording;
  readonly problem?: string;
  /** Its players may still move. */
  readonly isRunning?: boolean;
  /** By seat: what is hidden in one of its positions, where the owner has shown it. None if nobody has shown anything. */
  readonly openingsIn?: OpeningsIn;
}

export function positionAt({ first, history }: Recording, turn: number): Position {
  return turn === 0 ? first : history[turn - 1].after;
}

/** `standing` is the table's own, where this browser had a seat or has watched it. */
export function recordingOfLog(
  title: Title,
  kit: GameKit,
  terms: Terms,
  log: readonly LogEntry[],
  standing: Standing = standingOfLog(kit.game, { terms, entries: log }),
  own?: readonly OpeningsNote[],
): Recording {
  const { names } = standing;
  const history = playedSteps(kit.game, log).map(({ played }) => played);
  const openingOf = openingsIn(kit, log, own);
  const isShown = Boolean(own?.some(({ body }) => body.length > 0)) || log.some(isOpeningsNote);
  const score = finalScore(title, history.at(-1)?.after);
  const hasResult = ['settling', 'over', 'moved', 'wiped'].includes(standing.stage);
  return {
    title,
    options: terms.options,
    names,
    first: openingPosition(kit.game, terms.options, names.length),
    history,
    result: hasResult ? describeStanding(standing, { now: Date.now(), score }) : undefined,
    isRunning: !['settling', 'over', 'wiped'].includes(standing.stage),
    openingsIn: isShown ? (position) => names.map((_, seat) => openingOf(position, seat)) : undefined,
  };
}

export function recordingOfNotation(title: Title, replayed: Replayed): Recording {
  const { options, seats, steps, report, event = '', refusedMove } = replayed;
  const opening = openingPosition(title.game, options, seats);
  const names = Array.from(
    { length: seats },
    (_, seat) => cleanName(replayed.names?.[seat] ?? '') || title.guide.seat(seat, options).name,
  );
  const history = steps.map(
    (step): Played => ({
      ...step,
      kind: step.forfeited !== NOBODY ? 'forfeit' : step.roll === undefined ? 'play' : 'chance',
      before: { ...opening, phase: 'play', state: step.before },
      after: { ...opening, phase: 'play', state: step.after },
    }),
  );
  const openings = new Map(
    steps.flatMap(
      ({ before, after, openings }, index) =>
        [
          [before, steps[index - 1]?.openings],
          [after, openings],
        ] as const,
    ),
  );
  const shares = names.map((_, seat) => Number(report.winners.includes(seat)));
  const reason = report.refused?.reason.replace(/^.*\//, '');
  return {
    title,
    options,
    names,
    caption: [replayed.names?.some(Boolean) && names.join(' – '), cleanName(event)]
      .filter(Boolean)
      .join(', '),
    first: history[0]?.before ?? opening,
    history,
    result:
      report.winners.length > 0
        ? { headline: outcomeHeadline({ names, mine: [] }, { kind: 'rules', shares }).text }
        : undefined,
    problem:
      reason &&
      `The record stops at move ${(report.refused?.at ?? 0) + 1}${refusedMove ? `, ${refusedMove},` : ','} which is illegal. ${title.guide.reasons[reason] ?? reason}`,
    openingsIn: steps.some((step) => step.openings) ? ({ state }) => openings.get(state) ?? [] : undefined,
  };
}
