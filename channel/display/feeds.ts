// What a board is given to show.
import {
  awaitedSeats,
  type Game,
  type Guide,
  NOBODY,
  type Position,
  type SeatSet,
  stepKind,
} from '../../src/index.ts';
import { asError, RefusedError } from '../model/refused-error.ts';
import type { SeatView } from '../session/view.ts';
import type { SceneFeed } from './scene-cursor.ts';
import type { Scoresheet } from './scoresheet.ts';

const ENGINE_REASONS: Readonly<Record<string, string>> = {
  'not-your-turn': 'It is not your turn.',
  'game-over': 'The game is over.',
};

/** Why a choice was not taken, in the game's own words where it has them. */
export function refusalText(guide: Guide, error: unknown): string {
  const reason = error instanceof RefusedError ? error.reason.replace(/^.*\//, '') : '';
  return guide.reasons[reason] ?? ENGINE_REASONS[reason] ?? asError(error).message;
}

/** The seats that a position leaves to decide. A throw or a reveal needs nobody's thought. */
function decidersAt(game: Game, position: Position): SeatSet {
  const kind = stepKind(game, position);
  return kind === 'play' || kind === 'seal' ? awaitedSeats(game, position) : NOBODY;
}

/** A position for someone who plays no part in it: a spectator, or a player who looks back. */
export function onlookerFeed(
  game: Game,
  position: Position,
  at: Pick<SceneFeed, 'turn' | 'history' | 'cut' | 'isStopped'>,
): SceneFeed {
  return {
    ...at,
    state: position.state,
    openings: Array.from({ length: position.seats }),
    canChoose: false,
    thinking: at.isStopped ? NOBODY : decidersAt(game, position),
  };
}

/** The present for one seat, with its own move as soon as it is made. Unless `isUncovered`, none of its secrets. */
export function seatFeed(game: Game, view: SeatView, sheet: Scoresheet, isUncovered = true): SceneFeed {
  const { pending, turn, seat } = view;
  const feed = onlookerFeed(game, pending?.after ?? view.position, {
    turn: pending ? turn + 1 : turn,
    history: pending ? [...sheet.history.slice(0, turn), pending] : sheet.history,
    cut: sheet.replacements,
    isStopped: view.outcome !== undefined || view.expected !== undefined,
  });
  const thinking = view.waitingOn === 'input' ? feed.thinking & view.waitingFor : feed.thinking;
  if (!isUncovered) return { ...feed, thinking };
  const openings = feed.openings.with(seat, pending ? view.pendingOpening : view.opening);
  return { ...feed, thinking, openings, viewer: seat, canChoose: view.canChoose };
}
