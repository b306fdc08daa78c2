import type { Hints } from '../parts/guide.ts';
import type { GameKit } from '../parts/kit.ts';
import type { BoardView, Scene, View, ViewHost } from '../view/contract.ts';
import { element } from '../view/dom.ts';
import { boardIn, boardInputs, movesPieces } from './view/board-inputs.ts';
import { choicePanel } from './view/choice-panel.ts';
import { fromToClicks, type Picks, singleClicks } from './view/clicks.ts';
import { sealsText } from './view/seals.ts';
import type { Showing } from './view/showing.ts';
import { showValue } from './view/values.ts';

function mount(kit: GameKit, hints: Hints, host: ViewHost): BoardView {
  const { game, secrets } = kit;
  const root = element('div', 'general');
  root.tabIndex = 0;
  root.role = 'group';
  root.ariaLabel = 'The table';
  host.element.append(root);
  const single = secrets ? undefined : boardInputs(game);
  const isFromTo = !secrets && movesPieces(game);
  const first =
    isFromTo || hints.squareName || hints.facesSeats || hints.isChequered ? boardIn(game.state) : undefined;
  const board = single ?? (first && { name: first.name, origin: [0, 0] as const });
  let shown: unknown[] = [];
  const said = { clicks: '', seals: '' };

  function say(news: Partial<typeof said>): void {
    Object.assign(said, news);
    host.hint(`${said.clicks} ${said.seals}`.trim());
  }

  function draw(scene: Scene, picks?: Picks): void {
    const { state, viewer, openings, canChoose, lastPlay } = scene;
    const clicks = isFromTo
      ? fromToClicks(game, host, scene, picks ?? [], (next) => draw(scene, next))
      : single && singleClicks(game, single, host, scene);
    const showing: Showing = { host, scene, hints, board, clicks, isFresh: !picks };
    const hidden = openings.flatMap((opening, seat) => {
      if (!secrets || opening === undefined) return [];
      const title = element(
        'h2',
        '',
        seat === viewer ? 'Only you see' : `Hidden by ${host.seats[seat].name}`,
      );
      return element(
        'section',
        'general-hidden',
        title,
        showValue(showing, secrets.visible ?? secrets.opening, 'hidden', opening),
      );
    });
    const values = showValue(showing, game.state, 'state', state, lastPlay?.before.state);
    const focused = root.contains(document.activeElement)
      ? (document.activeElement as HTMLElement)
      : undefined;
    root.replaceChildren(
      values,
      ...hidden,
      ...(clicks?.offered.length === 0 ? [] : [choicePanel(kit, showing)]),
    );
    // Everything is drawn anew, so the keyboard is put back where it was.
    const targets = [...root.querySelectorAll<HTMLElement>('[data-target]')];
    if (focused)
      (targets.find(({ dataset }) => dataset.target === focused.dataset.target) ?? root).focus({
        preventScroll: true,
      });
    say({ clicks: canChoose && clicks ? clicks.hint : '' });
  }

  return {
    async show(scene: Scene): Promise<void> {
      if (scene.steps.some(({ roll }) => roll !== undefined)) host.sound('throw');
      else if (scene.steps.some(({ inputs }) => inputs.length > 0)) host.sound('move');
      const seals = sealsText(game, host, scene);
      if (seals !== said.seals) say({ seals });
      // Another seat's seal must not clear a half-filled form. Each scene has its own copy of a turn's opening.
      const opened = scene.openings.map((opening) => opening !== undefined);
      const showable = [scene.turn, scene.state, scene.viewer, scene.canChoose, ...opened];
      if (showable.some((part, index) => part !== shown[index])) draw(scene);
      shown = showable;
    },
    destroy: () => root.remove(),
  };
}

/** A table for any game: its state and its legal inputs, drawn from its schemas and its guide's hints. */
export function generalView(kit: GameKit, hints: Hints = {}): View {
  return { mount: async (host) => mount(kit, hints, host) };
}
