import './view/empires.css';
import './view/panels.css';
import { blank, has, type Played, seatList } from '../../src/index.ts';
import { type BoardView, type Scene, Stage, type View, type ViewHost } from '../../src/view/index.ts';
import { Opening, type Plan } from './plan.ts';
import { type Episode, reportRound } from './report.ts';
import type { Board, Orders } from './state.ts';
import { Banner } from './view/banner.ts';
import { type Caption, Dock } from './view/dock.ts';
import { element, spoken } from './view/dom.ts';
import { Draft, type Tool } from './view/draft.ts';
import { Field } from './view/field.ts';
import { editForKey } from './view/keys.ts';
import { adviceOn, pictureOf, tellDraft } from './view/planning.ts';
import { arrowOf, arrowsOf, Playback } from './view/playback.ts';
import { ReportPanel, SEAT_NAMES } from './view/report-panel.ts';
import type { Picture } from './view/tableau.ts';
import { listOf, tellEpisode } from './words.ts';

type EmpiresScene = Scene<Board, Orders, Opening>;
type Step = Played<Board, Orders>;

/** Something from the past, shown in place of the present. */
interface Flashback {
  readonly picture: Picture;
  readonly caption: Caption;
}

const reports = new WeakMap<Step, Episode[]>();
const resolvesRound = (step: Step): boolean =>
  step.roll !== undefined && step.before.state.phase === 'resolve';

function episodesOf(step: Step): Episode[] {
  const episodes = reports.get(step) ?? reportRound(step.before.state, step.roll ?? 0n);
  reports.set(step, episodes);
  return episodes;
}

function tellScene({ state, thinking, viewer }: EmpiresScene): string {
  const namesOf = (seats: number): string => listOf(seatList(seats).map((seat) => SEAT_NAMES[seat]));
  if (state.phase === 'over')
    return `${namesOf(state.winners)} ${seatList(state.winners).length > 1 ? 'share the win' : 'wins'}.`;
  if (state.phase === 'deal') return 'The territories are being dealt.';
  if (state.phase !== 'orders') return 'The armies are on the march.';
  const sealed =
    viewer !== undefined && has(state.playing, viewer) && !has(thinking, viewer)
      ? 'Your orders are sealed. '
      : '';
  return sealed + (thinking ? `Waiting for ${namesOf(thinking)}.` : 'The seals are being opened.');
}

class EmpiresView implements BoardView<Board, Orders, Opening> {
  private readonly banner = new Banner();
  private readonly announcer = Object.assign(spoken(''), { ariaLive: 'polite' });
  private readonly field: Field;
  private readonly dock: Dock;
  private readonly report: ReportPanel;
  private readonly playback: Playback;
  /** By seat, since seats may share this device. */
  private readonly drafts: Draft[] = [];
  private scene: EmpiresScene | undefined;
  private lastRound: Step | undefined;
  private playing: Flashback | undefined;
  private reviewed: Flashback | undefined;
  /** From the press of Ready until the scene that follows it. */
  private sealing: { isAccepted?: boolean } | undefined;
  private unplayed = 0;
  private hinted = '';

  constructor(
    private readonly host: ViewHost<Plan>,
    private readonly root: HTMLElement,
    private readonly stage: Stage,
  ) {
    this.dock = new Dock({
      edit: (change) => this.edit(change),
      ready: () => void this.ready(),
      skip: () => stage.skip(),
    });
    const episodes = (): Episode[] => (this.lastRound ? episodesOf(this.lastRound) : []);
    const replay = (): void => void this.animate(() => this.playback.round(episodes()));
    this.report = new ReportPanel(
      { episodes, replay, review: (episode) => this.review(episode) },
      !host.reducedMotion,
    );
    this.banner.element.append(this.report.toggle);
    root.prepend(this.banner.element, this.report.element);
    root.append(this.dock.warnings, this.dock.element, this.announcer);
    this.field = new Field(stage, host.options.map === 'world' ? 'world' : 'grid', {
      tap: (at) => this.edit((draft) => draft.tap(at)),
      choose: (rank) => this.edit((draft) => draft.choose(rank)),
    });
    this.playback = new Playback(stage, this.field.chart, {
      show: (picture, caption) => this.playFrame({ picture, caption }),
      visit: (at) => this.field.visit(at, 260),
      sound: (sound) => host.sound(sound),
    });
    root.addEventListener('keydown', (event) => this.onKey(event));
  }

  show(scene: EmpiresScene): Promise<void> {
    const isNewTurn = scene.turn !== this.scene?.turn;
    const isJump = isNewTurn && scene.steps.length === 0;
    if (isJump) this.stage.skip();
    if (isNewTurn || !scene.canChoose || this.sealing?.isAccepted) this.sealing = undefined;
    if (scene.viewer !== this.scene?.viewer) this.announcer.textContent = '';
    this.scene = scene;
    this.keepDraft(scene);
    const lastRoll = scene.steps.findLast(resolvesRound) ?? (isJump ? scene.lastRoll : this.lastRound);
    const lastRound = lastRoll && resolvesRound(lastRoll) ? lastRoll : undefined;
    if (lastRound !== this.lastRound) this.report.setRound(lastRound?.before.state.round);
    this.lastRound = lastRound;

    const steps = scene.steps.filter(
      ({ before, after, forfeited }) => forfeited || before.state.phase !== after.state.phase,
    );
    if (steps.length > 0) {
      const board = steps[0].before.state;
      this.playing ??= { picture: { board, arrows: arrowsOf(board) }, caption: { text: '' } };
    }
    for (const step of steps) {
      void this.animate(() =>
        resolvesRound(step) ? this.playback.round(episodesOf(step)) : this.playback.step(step),
      );
    }
    this.refresh();
    return this.stage.afterwards(() => undefined);
  }

  destroy(): void {
    this.stage.destroy();
    this.root.remove();
  }

  /** The viewer's plan for this round, sealed or not. */
  private get draft(): Draft | undefined {
    const { scene } = this;
    if (
      scene?.viewer === undefined ||
      scene.state.phase !== 'orders' ||
      !has(scene.state.playing, scene.viewer)
    )
      return undefined;
    const draft = this.drafts[scene.viewer];
    return draft?.known.state.round === scene.state.round ? draft : undefined;
  }

  private get openDraft(): Draft | undefined {
    return this.scene?.canChoose && !this.sealing ? this.draft : undefined;
  }

  private keepDraft({ state, viewer: seat, openings, canChoose }: EmpiresScene): void {
    const { draft } = this;
    if (seat === undefined || state.phase !== 'orders') return;
    const known = { state, seat, opening: openings[seat] ?? blank(Opening) };
    // Once the plan is sealed, the scene's opening may count its hidden troops already.
    if (draft) draft.rebase(canChoose ? known : { ...known, opening: draft.known.opening });
    else if (canChoose) this.drafts[seat] = new Draft(known);
  }

  private async animate(job: () => Promise<void>): Promise<void> {
    this.unplayed++;
    await this.stage.queue(async () => {
      try {
        await job();
      } finally {
        if (--this.unplayed === 0) this.playing = undefined;
        this.refresh();
      }
    });
  }

  private playFrame(frame: Flashback): void {
    const isNewCaption = frame.caption.text !== this.playing?.caption.text;
    this.playing = frame;
    if (isNewCaption) this.refreshControls();
    this.field.draw(this.withGhosts(frame.picture));
  }

  private review(episode: Episode | undefined): void {
    this.reviewed = episode && {
      picture: { board: episode.after, arrows: [arrowOf(episode, 'chosen')] },
      caption: { seat: episode.seat, text: tellEpisode(episode, SEAT_NAMES) },
    };
    if (episode) {
      this.stage.skip();
      void this.field.visit(episode.march.to, 0);
    }
    this.refresh();
  }

  /** `change` may return a sentence that says why it changed nothing. */
  private edit(change: (draft: Draft) => unknown): void {
    const draft = this.openDraft;
    if (!draft) return;
    this.stage.skip();
    this.report.close();
    const { plan } = draft;
    const refusal = change(draft);
    this.refresh();
    if (typeof refusal === 'string') {
      this.hint(refusal);
      this.host.sound('refuse');
    } else if (draft.plan !== plan) {
      this.announcer.textContent = tellDraft(draft);
      this.host.sound(draft.plan.hide.some((troops, at) => troops > plan.hide[at]) ? 'hide' : 'move');
    }
  }

  private async ready(): Promise<void> {
    const draft = this.openDraft;
    if (!draft) return;
    const sealing: { isAccepted?: boolean } = {};
    this.sealing = sealing;
    const played = this.host.play(draft.plan);
    this.stage.skip();
    this.report.close();
    this.refresh();
    try {
      sealing.isAccepted = await played;
    } finally {
      if (!sealing.isAccepted && this.sealing === sealing) {
        this.sealing = undefined;
        this.refresh();
      }
    }
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      this.stage.skip();
      this.report.close();
      this.edit((draft) => draft.choose(undefined));
    }
    const change = this.openDraft && editForKey(event);
    if (!change) return;
    event.preventDefault();
    event.stopPropagation();
    this.edit(change);
  }

  /** Ghosts always come from the newest scene, so that none outlasts its owner's turn at this device. */
  private withGhosts(picture: Picture): Picture {
    const ghosts = picture.board.territories.map(
      ({ owner }, at) => this.scene?.openings[owner]?.hidden[at] ?? 0,
    );
    return { ...picture, ghosts };
  }

  private refresh(): void {
    const { scene, draft, openDraft } = this;
    if (!scene) return;
    const present = draft
      ? pictureOf(draft, openDraft !== undefined)
      : this.withGhosts({ board: scene.state, arrows: arrowsOf(scene.state) });
    const past = this.playing ?? this.reviewed;
    this.field.draw(past ? this.withGhosts(past.picture) : present);
    this.field.describe(present, (at) => openDraft?.isLegal(at) ?? false);
    this.refreshControls();
  }

  private refreshControls(): void {
    const { scene, openDraft: draft, root } = this;
    if (!scene) return;
    const { state, viewer, thinking } = scene;
    const past = this.playing ?? this.reviewed;
    const focused = document.activeElement;
    const hadFocus = this.dock.element.contains(focused);
    const isSeated = viewer !== undefined && has(state.playing, viewer) && state.phase !== 'over';
    const tools: Tool[] = state.fog ? ['deploy', 'hide', 'march'] : ['deploy', 'march'];
    this.banner.update(past?.picture.board ?? state, past ? undefined : thinking);
    const caption = past?.caption ?? { text: tellScene(scene) };
    this.dock.update({
      tools: isSeated ? tools : undefined,
      draft,
      caption,
      isPast: past !== undefined,
      canSkip: this.playing !== undefined,
    });
    // A control that has just gone would take the keyboard's place with it.
    if (hadFocus && (!focused?.isConnected || focused.closest('[hidden], :disabled'))) this.field.focus();
    Object.assign(root.dataset, {
      round: state.round,
      phase: state.phase,
      playing: this.playing !== undefined,
    });
    this.hint(draft && !past ? adviceOn(draft) : '');
  }

  private hint(text: string): void {
    if (text !== this.hinted) this.host.hint(text);
    this.hinted = text;
  }
}

const view: View<Board, Orders, Opening, Plan> = {
  async mount(host) {
    const table = element('div', 'empires-field');
    const root = element('div', 'empires', table);
    root.dataset.map = String(host.options.map);
    host.element.append(root);
    return new EmpiresView(
      host,
      root,
      await Stage.mount({ element: table, reducedMotion: host.reducedMotion }),
    );
  },
};
export default view;
