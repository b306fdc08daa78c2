import './view/empires.css';
import './view/panels.css';
import './view/small-screens.css';
import { has } from '../../src/index.ts';
import { element } from '../../src/view/dom.ts';
import { type BoardView, Stage, type View, type ViewHost } from '../../src/view/index.ts';
import type { Opening } from './fog.ts';
import type { Plan } from './plan.ts';
import type { Board, Orders } from './state.ts';
import { Banner } from './view/banner.ts';
import { Desk, type EmpiresScene } from './view/desk.ts';
import { type Caption, Dock } from './view/dock.ts';
import { spoken } from './view/dom.ts';
import type { Draft, Tool } from './view/draft.ts';
import { pictureOf } from './view/draft-picture.ts';
import { adviceOn, tellDraft } from './view/draft-words.ts';
import { Field } from './view/field.ts';
import { type Happening, happeningsOf } from './view/happenings.ts';
import { editForKey } from './view/keys.ts';
import { OrdersPanel } from './view/orders-panel.ts';
import { arrowsOf, Playback } from './view/playback.ts';
import { ReportPanel } from './view/report-panel.ts';
import { tellScene } from './view/scene-words.ts';
import { episodesOf, isWorthPlaying, resolvesRound, type Step } from './view/steps.ts';
import type { Picture } from './view/tableau.ts';

/** Something from the past, shown in place of the present. */
interface Flashback {
  readonly picture: Picture;
  readonly caption: Caption;
}

class EmpiresView implements BoardView<Board, Orders, Opening> {
  private readonly root = element('div', 'empires');
  private readonly table = element('div', 'empires-field');
  private readonly banner = new Banner();
  private readonly announcer = Object.assign(spoken(''), { ariaLive: 'polite' });
  private readonly dock: Dock;
  private readonly report: ReportPanel;
  private readonly orders: OrdersPanel;
  private readonly desk: Desk;
  private stage!: Stage;
  private field!: Field;
  private playback!: Playback;
  private scene: EmpiresScene | undefined;
  private lastRound: Step | undefined;
  /** The steps of this round and the last, for the report. */
  private buildUp: readonly Step[] = [];
  /** The plan that Ready has asked about. */
  private questioned: Plan | undefined;
  private playing: Flashback | undefined;
  private reviewed: Flashback | undefined;

  private unplayed = 0;
  private hinted = '';

  constructor(private readonly host: ViewHost<Plan>) {
    const { root } = this;
    this.desk = new Desk(host.drafts);
    this.orders = new OrdersPanel({
      choose: (rank) => {
        // On a phone the list covers the controls that change a march.
        if (!this.dock.element.offsetParent) this.orders.panel.close();
        this.edit((draft) => draft.choose(rank));
      },
      opened: () => {
        this.returnToPresent();
        this.refresh();
      },
    });
    this.dock = new Dock(
      {
        edit: (change) => this.edit(change),
        askReady: () => this.askReady(),
        ready: () => this.ready(),
        skip: () => this.stage.skip(),
      },
      this.orders.panel.toggle,
    );
    this.report = new ReportPanel(
      {
        happenings: () => (this.lastRound ? happeningsOf(this.lastRound, this.buildUp) : []),
        replay: () =>
          void this.animate(() => this.playback.round(this.lastRound ? episodesOf(this.lastRound) : [])),
        review: (happening) => this.review(happening),
        opened: () => this.orders.panel.close(),
      },
      !host.reducedMotion,
    );
    this.banner.element.append(this.report.panel.toggle);
    root.append(
      this.banner.element,
      this.report.panel.element,
      this.orders.panel.element,
      this.table,
      this.dock.warnings,
      this.dock.element,
      this.announcer,
    );
    root.dataset.map = String(host.options.map);
    root.addEventListener('keydown', (event) => this.onKey(event));
    host.element.append(root);
  }

  /** The panels are in place by now, so the map is laid out once, in the room that they leave. */
  async setOutMap(): Promise<this> {
    const { host } = this;
    this.stage = await Stage.mount({ element: this.table, reducedMotion: host.reducedMotion });
    // Starting the renderer and laying out the map are each long enough for a task of their own.
    await new Promise((resume) => setTimeout(resume));
    this.field = new Field(this.stage, host.options.map === 'world' ? 'world' : 'grid', {
      tap: (at) => this.edit((draft) => draft.tap(at)),
      choose: (rank) => this.edit((draft) => draft.choose(rank)),
    });
    this.playback = new Playback(this.stage, this.field.chart, {
      show: (picture, caption) => this.playFrame({ picture, caption }),
      visit: (at) => this.field.visit(at, 260),
      sound: (sound) => host.sound(sound),
    });
    return this;
  }

  show(scene: EmpiresScene): Promise<void> {
    const isJump = scene.turn !== this.scene?.turn && scene.steps.length === 0;
    if (isJump) this.stage.skip();
    if (scene.viewer !== this.scene?.viewer) {
      this.announcer.textContent = '';
      this.field.forget();
    }
    this.scene = scene;
    this.desk.follow(scene);
    const lastRoll = scene.steps.findLast(resolvesRound) ?? (isJump ? scene.lastRoll : this.lastRound);
    const lastRound = lastRoll && resolvesRound(lastRoll) ? lastRoll : undefined;
    if (lastRound !== this.lastRound) this.report.setRound(lastRound?.before.state.round);
    this.lastRound = lastRound;

    const steps = scene.steps.filter(isWorthPlaying);
    const earlier = isJump ? [scene.lastReveal, scene.lastPlay].flatMap((step) => step ?? []) : [];
    this.buildUp = [...this.buildUp, ...earlier, ...steps].filter(({ before }) =>
      [0, 1].includes(scene.state.round - before.state.round),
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
    this.scene = undefined;
    this.hint('');
    this.stage.destroy();
    this.root.remove();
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

  private review(happening: Happening | undefined): void {
    this.reviewed = happening && {
      picture: happening.picture,
      caption: {
        seat: happening.seat,
        text: `${[happening.what, happening.how].filter(Boolean).join(': ')}.`,
      },
    };
    if (happening) this.stage.skip();
    if (happening?.at !== undefined) void this.field.visit(happening.at, 0);
    this.refresh();
  }

  /** `change` may return a sentence that says why it changed nothing. */
  private edit(change: (draft: Draft) => unknown): void {
    const draft = this.desk.openDraft;
    if (!draft) return;
    this.returnToPresent();
    const { plan } = draft;
    const refusal = change(draft);
    this.refresh();
    if (typeof refusal === 'string') {
      this.hint(refusal);
      this.host.sound('refuse');
    } else if (draft.plan !== plan) {
      this.desk.save(draft);
      this.announcer.textContent = tellDraft(draft);
      this.host.sound(draft.plan.hide.some((troops, at) => troops > plan.hide[at]) ? 'hide' : 'move');
    }
  }

  private askReady(): void {
    const draft = this.desk.openDraft;
    if (!draft?.wasted) {
      this.ready();
      return;
    }
    this.returnToPresent();
    this.questioned = draft.plan;
    this.refreshControls();
  }

  private ready(): void {
    void this.desk.seal((plan) => this.host.play(plan)).finally(() => this.desk.openDraft && this.refresh());
    this.returnToPresent();
    // Painting the map would hold up the seal, and the scene that follows it paints the map anyway.
    this.refreshControls();
  }

  private returnToPresent(): void {
    this.stage.skip();
    this.report.panel.close();
    this.questioned = undefined;
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === 'Escape') {
      this.orders.panel.close();
      this.returnToPresent();
      this.edit((draft) => draft.choose(undefined));
    }
    const change = this.desk.openDraft && editForKey(event);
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
    const { scene } = this;
    const { draft, openDraft } = this.desk;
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
    const { scene, root } = this;
    const draft = this.desk.openDraft;
    if (!scene) return;
    const { state, viewer, thinking, isStopped } = scene;
    const past = this.playing ?? this.reviewed;
    const focused = document.activeElement;
    const hadFocus = this.dock.element.contains(focused);
    const isSeated =
      viewer !== undefined && has(state.playing, viewer) && state.phase !== 'over' && !isStopped;
    const tools: Tool[] = state.fog ? ['deploy', 'hide', 'march'] : ['deploy', 'march'];
    this.banner.update(past?.picture.board ?? state, past || isStopped ? undefined : thinking, viewer);
    const caption = past?.caption ?? { text: tellScene(scene) };
    this.dock.update({
      tools: isSeated ? tools : undefined,
      draft,
      caption,
      isPast: past !== undefined,
      canSkip: this.playing !== undefined,
      isAsking: !past && draft !== undefined && draft.plan === this.questioned,
    });
    this.orders.update(this.desk.draft);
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

const view: View<Board, Orders, Opening, Plan> = { mount: (host) => new EmpiresView(host).setOutMap() };
export default view;
