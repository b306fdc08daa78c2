import { useRef, useState } from 'preact/hooks';
import type { Session } from '../../channel/session/session.ts';
import type { Match } from './match.ts';

interface SeatInHand {
  /** The session whose status is shown, and that the controls act for. */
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

/** Decides whose eyes are on the screen. With several people at one device and something to hide, they take turns. */
export function useSeat(match: Match): SeatInHand {
  const held = useRef(match.people[0]);
  const [uncovered, setUncovered] = useState<Session>();
  const [shownTurn, setShownTurn] = useState(-1);
  const isBoardAtRest = shownTurn >= match.furthest.view.turn;
  // An undo opens every session anew.
  if (!match.sessions.includes(held.current)) held.current = match.people[0];
  const isShared = match.people.length > 1;
  const hasCurtain = isShared && (match.hasSecrets || match.title.game.hasSeals);
  const next = held.current.view.canChoose ? held.current : match.people.find(({ view }) => view.canChoose);
  if (next && (!hasCurtain || isBoardAtRest)) held.current = next;
  if (!next && match.saboteurs.has(held.current.record.seat)) {
    held.current = match.people.find(({ record }) => !match.saboteurs.has(record.seat)) ?? held.current;
  }
  // People who are out watch the rest of a game that is held here.
  if (held.current.view.phase === 'out' && (match.isLocal || match.people.includes(match.furthest)))
    held.current = match.furthest;
  const session = held.current;
  const isUncovered = match.people.includes(session) && (!hasCurtain || uncovered === session);
  return {
    session,
    isUncovered,
    needsHandOver: hasCurtain && !isUncovered && isBoardAtRest && session.view.canChoose,
    uncover: () => setUncovered(session),
    cover: () => setUncovered(undefined),
    onShown: (turn) => hasCurtain && setShownTurn(turn),
  };
}
