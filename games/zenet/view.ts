import type { Played } from '../../src/index.ts';
import { type BoardView, Stage, Twin, type View, type ViewHost } from '../../src/view/index.ts';
import type { Choice, Known, PieceChoice } from './choices.ts';
import type { Opening } from './hidden.ts';
import { squaresOf } from './squares.ts';
import type { Board, Move } from './state.ts';
import { paintTable } from './view/box.ts';
import { explain } from './view/houses.ts';
import { type Layout, layoutFor } from './view/layout.ts';
import { Marks, type Route } from './view/marks.ts';
import { Panel } from './view/panel.ts';
import { Pieces } from './view/pieces.ts';
import { Sticks } from './view/sticks.ts';
import {
  chooserOf,
  describeTargets,
  forcedIn,
  type Offer,
  offerAt,
  offersFor,
  pieceAt,
  placeTargets,
  type ZenetScene,
} from './view/targets.ts';
import { captionOf, type Throw, throwIn } from './view/throw.ts';

/** Long enough to read the throw. */
const FORCED_PAUSE_MS = 450;

/** The move that the scene's last play showed to everyone. */
function routeOf(step: Played<Board, Move> | undefined): Route | undefined {
  const move = step?.inputs.find((input) => input?.kind === 'visible' || input?.kind === 'disclosed');
  if (move) return { from: move.from, to: move.from + move.distance };
  return step?.before.state.phase === 'answer' ? step.before.state : undefined;
}

class ZenetView implements BoardView<Board, Move, Opening> {
  private layout: Layout;
  private readonly pieces: Pieces;
  private readonly sticks: Sticks;
  private readonly marks: Marks;
  private readonly twin: Twin;
  private readonly panel: Panel;
  private readonly names: string[];
  private scene: ZenetScene | undefined;
  private offers: Offer[] = [];
  private thrown: Throw | undefined;
  private last: Route | undefined;
  private pointed: string | undefined;
  /** The piece in the viewer's hand while its move is being proved and signed. */
  private raised: { turn: number | undefined; choice: PieceChoice } | undefined;
  private forcing: ReturnType<typeof setTimeout> | undefined;
  private stepsToShow = 0;
  private isRolling = false;
  private isPlaying = false;
  private hasChosen = false;
  private hint = '';

  constructor(
    private readonly host: ViewHost<Choice>,
    private readonly stage: Stage,
  ) {
    this.layout = layoutFor(stage.size);
    this.names = host.seats.map(({ name }) => name);
    const layout = (): Layout => this.layout;
    this.pieces = new Pieces(stage, host, layout, (seat) => this.isRevealed(seat));
    this.sticks = new Sticks(stage, layout);
    this.marks = new Marks(stage);
    this.pieces.visible = false;
    stage.root.addChild(this.marks.under, this.pieces, this.marks.over, this.sticks);
    this.twin = new Twin(stage.element, 'Zenet board', {
      activate: (target) => this.activate(target),
      point: (target) => {
        this.pointed = target;
        this.drawMarks();
      },
    });
    this.panel = new Panel(stage.element, () => void this.play({ kind: 'pass' }));
    stage.onLayout((size) => {
      this.layout = layoutFor(size);
      stage.skip();
      stage.paintBackdrop((context) => paintTable(context, this.layout));
      placeTargets(this.twin, this.layout);
      this.panel.layOut(this.layout);
      this.pieces.rest();
      this.drawThrow();
      this.drawMarks();
    });
  }

  show(scene: ZenetScene): Promise<void> {
    const isJump = scene.steps.length === 0 && scene.turn !== this.scene?.turn;
    if (isJump) this.stage.skip();
    const losesSight = [0, 1].some((seat) => this.isRevealed(seat) && !scene.openings[seat]);
    this.scene = scene;
    clearTimeout(this.forcing);
    this.stepsToShow += scene.steps.length;
    // Whatever this scene may not see goes at once, even the room that a piece had made for a ghost.
    if (losesSight) this.pieces.rest();
    this.drawThrow();
    this.offerChoices();
    for (const step of scene.steps) {
      void this.stage.queue(() => this.animate(step, scene).finally(() => this.stepsToShow--));
    }
    const shown = this.stage.afterwards(() => {
      if (isJump) this.last = routeOf(scene.lastPlay);
      // A seat's own secret throw stays on the mat after its opening has moved on.
      if (isJump || scene.openingsIn || scene.state.phase === 'move') this.thrown = throwIn(scene);
      this.pieces.visible = true;
      this.pieces.settle(scene.state, [scene.openings[0]?.hidden, scene.openings[1]?.hidden]);
      if (this.raised?.turn === scene.turn) this.pieces.raise(scene.state.mover, this.raised.choice);
      this.panel.showCounts(scene.state, this.names);
      this.drawThrow();
      this.drawMarks();
    });
    void shown.then(() => this.playForced(scene));
    return shown;
  }

  destroy(): void {
    clearTimeout(this.forcing);
    this.scene = undefined;
    this.stage.destroy();
  }

  private isRevealed(seat: number): boolean {
    return this.scene?.openings[seat] !== undefined;
  }

  private playForced(scene: ZenetScene): void {
    const choice = scene === this.scene ? forcedIn(scene) : undefined;
    if (choice) this.forcing = setTimeout(() => void this.play(choice), FORCED_PAUSE_MS);
  }

  private offerChoices(): void {
    if (!this.scene) return;
    const known = this.isPlaying || forcedIn(this.scene) ? undefined : chooserOf(this.scene);
    this.offers = known ? offersFor(known) : [];
    describeTargets(this.twin, this.scene, this.offers, this.names);
    const { viewer, state, isStopped } = this.scene;
    const isSeated = viewer !== undefined && state.phase !== 'over' && !isStopped;
    this.panel.showPass(isSeated, known !== undefined && this.offers.length === 0);
    this.drawMarks();
  }

  private activate(target: string): void {
    const known = this.scene && chooserOf(this.scene);
    const choice = offerAt(this.offers, target)?.choice ?? (known && pieceAt(known, target));
    if (choice) void this.play(choice);
    // A finger can't hover, so a tap asks what a square is.
    else
      this.say(
        explain(Number.parseInt(target, 10)) || (known ? 'Choose one of your pieces on a lit square.' : ''),
      );
  }

  private async play(choice: Choice): Promise<void> {
    const known = this.scene && chooserOf(this.scene);
    if (!known || this.isPlaying) return;
    const isLegal = this.offers.some((offer) => offer.choice === choice);
    this.isPlaying = true;
    this.hasChosen = true;
    this.stage.skip();
    this.offerChoices();
    if (isLegal && choice.kind === 'move') {
      this.raised = { turn: this.scene?.turn, choice };
      void this.stage.afterwards(() => this.pieces.raise(known.seat, choice));
    }
    let isAccepted = false;
    try {
      isAccepted = await this.host.play(choice);
    } finally {
      this.isPlaying = false;
      this.raised = undefined;
      // An accepted move's scene may still be on its way, and until then there is nothing to offer.
      if (!isAccepted || this.scene?.state !== known.state) this.offerChoices();
      if (!isAccepted) void this.stage.afterwards(() => this.pieces.rest());
    }
  }

  private async animate(step: Played<Board, Move>, scene: ZenetScene): Promise<void> {
    if (step.roll !== undefined) {
      this.thrown = throwIn(scene, step);
      this.isRolling = true;
      this.drawThrow();
      this.host.sound('throw');
      await this.sticks.tumble(scene.turn);
      this.isRolling = false;
      this.drawThrow();
      // A moment to read the sticks before the move that follows them.
      if (this.stepsToShow > 1) await this.stage.tween(260, () => undefined);
    }
    const seat = step.inputs.findIndex((input) => input !== undefined);
    const move = step.inputs[seat];
    if (!move) return;
    const { from, to } = step.before.state;
    if (move.kind === 'hit') await this.pieces.hit(seat, to, from);
    else if (move.kind === 'quiet') await this.moveQuietly(seat, scene.openings[seat]);
    else if (move.distance > 0) {
      await this.pieces.move(seat, move.from, move.from + move.distance, move.kind === 'disclosed', true);
    }
    this.last = routeOf(step);
    this.panel.showCounts(step.after.state, this.names);
    this.drawMarks();
  }

  /** Only the change in its owner's opening tells which hidden piece has moved. */
  private moveQuietly(seat: number, opening: Opening | undefined): Promise<void> {
    const [before, after] = [this.pieces.hiddenSquares(seat), squaresOf(opening?.hidden ?? 0n)];
    const left = before.filter((square) => !after.includes(square));
    const reached = after.filter((square) => !before.includes(square));
    if (left.length !== 1 || reached.length !== 1) return this.pieces.stir(seat);
    return this.pieces.move(seat, left[0], reached[0], true, false);
  }

  private drawThrow(): void {
    const { thrown } = this;
    const fall = thrown?.isPrivate && !this.isRevealed(thrown.seat) ? undefined : thrown?.fall;
    this.sticks.fall = thrown ? fall : 0b0110;
    this.sticks.draw();
    const who = thrown?.seat === this.scene?.viewer ? 'You' : this.names[thrown?.seat ?? 0];
    const isShown = thrown && !this.isRolling && this.scene?.state.phase !== 'over' && !this.scene?.isStopped;
    this.panel.showThrow(isShown ? captionOf(who, { ...thrown, fall }) : '');
  }

  private drawMarks(): void {
    // Lit moves would give the throw away before the sticks have landed.
    const isLanded = this.stepsToShow === 0;
    const offers = isLanded ? this.offers : [];
    const pointed = this.pointed === undefined ? undefined : offerAt(offers, this.pointed);
    this.marks.draw(this.layout, offers, pointed, this.last);
    const known = isLanded && !this.isPlaying && this.scene && chooserOf(this.scene);
    const meaning = explain(pointed?.to ?? Number.parseInt(this.pointed ?? '', 10));
    this.say(meaning || (known ? this.adviceFor(known) : ''));
  }

  private adviceFor(known: Known): string {
    if (offersFor(known).length === 0) return 'No piece can move with this throw. Press Pass.';
    return this.hasChosen ? '' : 'Choose a piece on a lit square. Its arrow shows where it goes.';
  }

  private say(hint: string): void {
    if (hint !== this.hint) this.host.hint(hint);
    this.hint = hint;
  }
}

const view: View<Board, Move, Opening, Choice> = {
  mount: async (host) => new ZenetView(host, await Stage.mount(host)),
};
export default view;
