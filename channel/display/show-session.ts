import type { Game, Guide, Seat } from '../../src/index.ts';
import type { DraftStore, View } from '../../src/view/contract.ts';
import type { Session } from '../session/session.ts';
import { refusalText, seatFeed } from './feeds.ts';
import { SceneCursor } from './scene-cursor.ts';
import { Scoresheet } from './scoresheet.ts';

export interface Display {
  /** The board fills it, so give it a size and `position: relative`. */
  readonly element: HTMLElement;
  readonly game: Game;
  readonly view: View;
  readonly guide: Guide;
  /** Takes each hint and each reason for a refusal. An empty text clears the last one. */
  onMessage?(text: string): void;
  /** Where a seat's unfinished move outlasts a reload. It is as secret as the move, so by default it is kept nowhere. */
  draftsOf?(seat: Seat): DraftStore;
}

/**
 * Shows a seat's board in a page of one's own, and plays its choices. Given several seats, it follows the one that
 * must choose. Returns the way to remove it.
 */
export async function showSession(
  seated: Session | readonly Session[],
  display: Display,
): Promise<() => void> {
  const { element, game, guide, draftsOf, onMessage = () => {} } = display;
  const sessions = [seated].flat();
  let [session] = sessions;
  const { options, seats } = session.record.terms;
  async function play(choice: unknown): Promise<boolean> {
    try {
      await session.play(choice);
      return true;
    } catch (error) {
      onMessage(refusalText(guide, error));
      return false;
    }
  }
  const board = await display.view.mount({
    element,
    options,
    seats: seats.map((_, seat) => guide.seat(seat, options)),
    reducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    drafts: draftsOf && {
      save: (draft) => draftsOf(session.view.seat).save(draft),
      load: () => draftsOf(session.view.seat).load(),
    },
    play,
    hint: onMessage,
    sound: () => {},
  });

  const sheet = new Scoresheet(game);
  const cursor = new SceneCursor();
  function show(): void {
    session = [session, ...sessions].find(({ view }) => view.canChoose) ?? session;
    const scene = cursor.advance(seatFeed(game, session.view, sheet));
    if (scene) void board.show(scene);
  }
  const stopSteps = sessions.map((each) => each.on('step', (step) => sheet.add(step)));
  sheet.read(await session.log());
  const stops = [...stopSteps, ...sessions.map((each) => each.on('change', show))];
  show();
  return () => {
    for (const stop of stops) stop();
    board.destroy();
  };
}
