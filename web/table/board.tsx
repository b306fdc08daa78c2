import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { SceneCursor, type SceneFeed } from '../../channel/index.ts';
import type { Options, SeatLook } from '../../src/index.ts';
import type { BoardView, Scene } from '../../src/view/index.ts';
import { prefersReducedMotion } from '../app/preferences.ts';
import { partsOf } from '../platform/catalogue.ts';
import { playSound } from '../ui/sounds.ts';
import { useLoaded, whenDropped } from '../ui/use-loaded.ts';
import { messageOf } from '../ui/words.ts';
import { draftStore } from './drafts.ts';

interface Props {
  name: string;
  options: Options;
  looks: readonly SeatLook[];
  feed: SceneFeed;
  /** Set at a table that is played here. */
  tableId?: string;
  isCovered?: boolean;
  onChoice?(choice: unknown): Promise<boolean>;
  onHint(text: string): void;
  /** Called when the animations up to this scene have ended. */
  onShown?(scene: Scene): void;
}

/** Mounts a game's own view, and gives it a scene whenever something that it shows has changed. */
export function Board(props: Props): VNode {
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  const { value: mounted, error } = useLoaded(
    async (signal): Promise<{ view: BoardView; cursor: SceneCursor } | undefined> => {
      const module = await partsOf(props.name).view();
      if (signal.aborted || !element.current) return undefined;
      const view = await module.default.mount({
        element: element.current,
        options: props.options,
        seats: props.looks,
        reducedMotion: prefersReducedMotion(),
        drafts: props.tableId ? draftStore(props.tableId, () => latest.current.feed.viewer) : undefined,
        play: async (choice) => (await latest.current.onChoice?.(choice)) ?? false,
        hint: (text) => latest.current.onHint(text),
        sound: playSound,
      });
      whenDropped(signal, () => view.destroy());
      return { view, cursor: new SceneCursor() };
    },
    [props.name],
  );

  useLayoutEffect(() => {
    const scene = mounted?.cursor.advance(props.feed);
    if (scene) void mounted?.view.show(scene).then(() => latest.current.onShown?.(scene));
  });

  const wasCovered = useRef(false);
  useLayoutEffect(() => {
    // The board's own place is where the last player left it, which may be where a hidden piece stood.
    const board = wasCovered.current && !props.isCovered ? element.current : undefined;
    const start = board?.querySelector<HTMLElement>('[data-legal]') ?? board?.querySelector('button');
    start?.focus({ preventScroll: true });
    wasCovered.current = props.isCovered ?? false;
  }, [props.isCovered]);

  return (
    <div class="board" inert={props.isCovered}>
      <div ref={element} class="board-view" />
      {!mounted && (
        <p class="board-note row" role="status">
          {error ? (
            `The board could not be drawn. ${messageOf(error)}`
          ) : (
            <>
              <span class="spinner" /> Setting out the board
            </>
          )}
        </p>
      )}
    </div>
  );
}
