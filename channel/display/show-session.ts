import { awaitedSeats } from '../../src/engine/steps.ts';
import type { Game, Guide, Played } from '../../src/index.ts';
import type { View } from '../../src/view/contract.ts';
import { asError, RefusedError } from '../model/refused-error.ts';
import type { Session } from '../session/session.ts';
import { playedSteps } from '../transcript/history.ts';

export interface Display {
  /** The board fills it, so give it a size and `position: relative`. */
  readonly element: HTMLElement;
  readonly game: Game;
  readonly view: View;
  readonly guide: Guide;
  /** Takes each hint and each reason for a refusal. An empty text clears the last one. */
  onMessage?(text: string): void;
}

/** Shows one seat's board in a page of one's own, and plays its choices. Returns the way to remove it. */
export async function showSession(session: Session, display: Display): Promise<() => void> {
  const { element, game, guide, onMessage = () => {} } = display;
  const { options, seats } = session.record.terms;
  async function play(choice: unknown): Promise<boolean> {
    try {
      await session.play(choice);
      return true;
    } catch (error) {
      const reason = error instanceof RefusedError ? error.reason.replace(/^.*\//, '') : '';
      onMessage(guide.reasons[reason] ?? asError(error).message);
      return false;
    }
  }
  const board = await display.view.mount({
    element,
    options,
    seats: seats.map((_, seat) => guide.seat(seat, options)),
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    play,
    hint: onMessage,
    sound: () => {},
  });

  let lastPlay: Played | undefined;
  let lastRoll: Played | undefined;
  let steppedTo = 0;
  const unshown: Played[] = [];
  function remember(played: Played): void {
    if (played.kind === 'play') lastPlay = played;
    if (played.roll !== undefined) lastRoll = played;
  }
  for (const { played } of playedSteps(game, await session.log())) remember(played);
  function show(): void {
    const { position, turn, seat, opening, canChoose, waitingOn, waitingFor } = session.view;
    // A step is animated only with the scene that it leads to.
    const steps = steppedTo === turn ? unshown.splice(0) : [];
    void board.show({
      state: position.state,
      turn,
      viewer: seat,
      openings: seats.map((_, owner) => (owner === seat ? opening : undefined)),
      canChoose,
      thinking: waitingOn === 'input' ? waitingFor : awaitedSeats(game, position),
      steps,
      lastPlay,
      lastRoll,
    });
  }
  const stops = [
    session.on('change', show),
    session.on('step', ({ entry, played }) => {
      steppedTo = entry.turn;
      remember(played);
      unshown.push(played);
      show();
    }),
  ];
  show();
  return () => {
    for (const stop of stops) stop();
    board.destroy();
  };
}
