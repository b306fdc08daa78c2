import { useEffect, useRef, useState } from 'preact/hooks';
import { type Session, setOf } from '../../channel/index.ts';
import { has } from '../../src/index.ts';
import type { LiveTable } from './live-table.ts';

interface SeatInHand {
  /** The session whose board is shown. */
  readonly session: Session;
  /** Whether the board may show that seat's secrets, and take its choices. */
  readonly isUncovered: boolean;
  /** Whether the device must change hands before play goes on. */
  readonly needsHandOver: boolean;
  uncover(): void;
  cover(): void;
  /** The board has finished showing this turn. */
  onShown(turn: number): void;
}

/** The device stays with whoever has it until another must choose. People who are out watch those who are not. */
function nextInHand(
  { people, sessions, furthest, standing }: LiveTable,
  held: Session,
  mayPass: boolean,
): Session {
  // An undo opens every session anew.
  const candidates = sessions.includes(held) ? [held, ...people] : people;
  const able = candidates.filter(({ view }) => !has(standing.out | standing.misbehaving, view.seat));
  return (mayPass && able.find(({ view }) => view.canChoose)) || (able[0] ?? furthest);
}

/** Decides whose eyes are on the screen. With several people at one device and something to hide, they take turns. */
export function useSeat(live: LiveTable): SeatInHand {
  const held = useRef(live.people[0]);
  const [uncovered, setUncovered] = useState<Session>();
  const [shownTurn, setShownTurn] = useState(-1);
  const isBoardAtRest = shownTurn >= live.standing.turn;
  const hasCurtain = live.people.length > 1 && (live.hasSecrets || live.title.game.hasSeals);
  const session = nextInHand(live, held.current, !hasCurtain || isBoardAtRest);
  held.current = session;
  const isUncovered = live.people.includes(session) && (!hasCurtain || uncovered === session);
  const covered = setOf(live.standing.mine.filter((seat) => !isUncovered || seat !== session.view.seat));
  useEffect(() => {
    if (hasCurtain) live.table.cover(covered);
  }, [covered]);
  return {
    session,
    isUncovered,
    needsHandOver: hasCurtain && !isUncovered && isBoardAtRest && session.view.canChoose,
    uncover: () => setUncovered(session),
    cover: () => setUncovered(undefined),
    onShown: (turn) => hasCurtain && setShownTurn(turn),
  };
}
