import type { Played } from '../../src/index.ts';
import {
  areaAround,
  type BoardView,
  easeInOut,
  outlineOf,
  type Scene,
  Stage,
  Twin,
  type View,
  type ViewHost,
} from '../../src/view/index.ts';
import { flips } from './bitboard.ts';
import { isWhite } from './colours.ts';
import { type Move, moveOf } from './move.ts';
import type { Board, Placement } from './rules.ts';
import { BITS, legalSquares, ownerOf, squareName, squaresOf } from './squares.ts';
import { cameraFor, centreOf, paintBoard } from './view/board.ts';
import { DiscArt } from './view/disc-art.ts';
import { Square } from './view/square.ts';

const SQUARE_NAMES = BITS.map((_, square) => squareName(square));
const TURN_OVER_MS = 340;
const RIPPLE_MS = 55;

interface PendingDisc {
  readonly square: number;
  readonly seat: number;
  isAccepted?: boolean;
}

class ReversiView implements BoardView<Board, Placement> {
  private readonly squares = BITS.map((_, square) => new Square(square));
  private readonly twin: Twin;
  private art: DiscArt;
  private scene: Scene<Board, Placement> | undefined;
  /** What each legal square would turn, while the viewer may choose. */
  private choices = new Map<number, number[]>();
  private pointed: number | undefined;
  private last: number | undefined;
  /** The viewer's disc, shown from the click until the scene that holds it. */
  private pending: PendingDisc | undefined;
  private movesToShow = 0;
  private isExplainingPass = false;

  constructor(
    private readonly host: ViewHost<Placement>,
    private readonly stage: Stage,
  ) {
    this.art = new DiscArt(stage, cameraFor(stage.size));
    stage.root.addChild(...this.squares);
    this.twin = new Twin(stage.element, 'Reversi board', {
      activate: (name) => void this.choose(SQUARE_NAMES.indexOf(name)),
      point: (name) => {
        this.pointed = name === undefined ? undefined : SQUARE_NAMES.indexOf(name);
        this.drawMarks();
      },
    });
    stage.onLayout((size) => {
      const view = cameraFor(size);
      this.art = new DiscArt(stage, view);
      stage.paintBackdrop((context) => paintBoard(context, view, size));
      for (const square of this.squares) {
        const outline = outlineOf(areaAround(centreOf(square.square), 0.5));
        this.twin.place(SQUARE_NAMES[square.square], view.outline(outline));
        this.draw(square);
      }
    });
  }

  show(scene: Scene<Board, Placement>): Promise<void> {
    // A review may show another move in the same turn.
    const isNewTurn = scene.turn !== this.scene?.turn || scene.state.discs[0] !== this.scene.state.discs[0];
    const isJump = isNewTurn && scene.steps.length === 0;
    if (isJump) this.stage.skip();
    if (isNewTurn || (scene.canChoose && this.pending?.isAccepted)) this.pending = undefined;
    this.scene = scene;
    this.describe(scene);
    for (const step of scene.steps) this.queueMove(step);
    return this.stage.afterwards(() => {
      if (isJump) this.last = scene.lastPlay && moveOf(scene.lastPlay)?.square;
      if (isJump) this.explainPass(undefined);
      this.settle(scene.state);
    });
  }

  destroy(): void {
    this.stage.destroy();
  }

  private describe({ state, canChoose, better }: Scene<Board, Placement>): void {
    const [own, other] = [state.discs[state.mover], state.discs[1 - state.mover]];
    const legal = canChoose && !this.pending ? legalSquares(state) : [];
    this.choices = new Map(legal.map((square) => [square, squaresOf(flips(own, other, BITS[square]))]));
    for (const [square, name] of SQUARE_NAMES.entries()) {
      const owner = ownerOf(state, square);
      const turned = this.choices.get(square);
      const disc = owner === undefined ? 'empty' : isWhite(owner, this.host.options) ? 'white' : 'black';
      const advice = square === better?.square ? ', the better move' : '';
      const label = turned ? `${name}, legal move, turns ${turned.length}` : `${name}, ${disc}${advice}`;
      this.twin.describe(name, label, turned !== undefined);
    }
  }

  private async choose(square: number): Promise<void> {
    const { scene, host } = this;
    if (!scene?.canChoose || this.pending) return;
    if (!this.choices.has(square)) return void host.play({ square });
    const pending: PendingDisc = { square, seat: scene.state.mover };
    this.pending = pending;
    const played = host.play({ square });
    if (this.pending === pending) this.redrawAtOnce();
    host.sound('move');
    try {
      pending.isAccepted = await played;
    } finally {
      if (!pending.isAccepted && this.pending === pending) {
        this.pending = undefined;
        this.redrawAtOnce();
      }
    }
  }

  private redrawAtOnce(): void {
    if (!this.scene) return;
    const { state } = this.scene;
    this.describe(this.scene);
    this.stage.skip();
    void this.stage.afterwards(() => this.settle(state));
  }

  private queueMove(step: Played<Board, Placement>): void {
    const move = moveOf(step);
    if (!move) return;
    this.movesToShow++;
    void this.stage.queue(async () => {
      this.movesToShow--;
      await this.animate(move);
    });
  }

  private async animate({ square, seat, turned, playsAgain }: Move): Promise<void> {
    this.explainPass(playsAgain ? seat : undefined);
    const turns = this.turnsOf(seat);
    const isPlaced = this.squares[square].disc !== undefined;
    this.last = square;
    this.drawMarks();
    if (!isPlaced) this.host.sound('move');
    const drop = this.stage.tween(isPlaced ? 0 : 120, (progress) => {
      this.setDisc(square, turns, 0.45 * (1 - progress ** 2));
    });
    const from = centreOf(square);
    const ripple = turned.map((other) => {
      const { x, y } = centreOf(other);
      const delay =
        RIPPLE_MS * (Math.max(Math.abs(x - from.x), Math.abs(y - from.y)) - 1) + (isPlaced ? 0 : 100);
      const turnOver = (progress: number): void =>
        this.setDisc(other, turns + 0.5 + easeInOut(progress) / 2, 2.2 * progress * (1 - progress));
      return this.stage.tween(TURN_OVER_MS, turnOver, delay);
    });
    await Promise.all([drop, ...ripple]);
  }

  /** Two moves in a row by one seat look like a fault, unless the page says why. */
  private explainPass(mover: number | undefined): void {
    const names = this.host.seats.map(({ name }) => name);
    if (mover !== undefined)
      this.host.hint(`${names[1 - mover]} has no move, so ${names[mover]} plays again.`);
    else if (this.isExplainingPass) this.host.hint('');
    this.isExplainingPass = mover !== undefined;
  }

  /** Puts every disc at rest where `board` has it. */
  private settle(board: Board): void {
    for (const { square } of this.squares) {
      const owner = this.pending?.square === square ? this.pending.seat : ownerOf(board, square);
      this.squares[square].disc = owner === undefined ? undefined : { turns: this.turnsOf(owner), lift: 0 };
    }
    this.drawMarks(true);
  }

  private drawMarks(drawAll = false): void {
    // Hints belong to the latest position, so they wait until its move is on the board.
    const choices = this.movesToShow === 0 ? this.choices : new Map<number, number[]>();
    const threatened = this.pointed === undefined ? undefined : choices.get(this.pointed);
    for (const square of this.squares) {
      const before = square.mark;
      if (threatened?.includes(square.square)) square.mark = 'threat';
      else if (choices.has(square.square)) square.mark = square.square === this.pointed ? 'preview' : 'legal';
      else if (square.square === this.scene?.better?.square && !square.disc) square.mark = 'better';
      else square.mark = square.square === (this.pending?.square ?? this.last) ? 'last' : undefined;
      if (drawAll || square.mark !== before) this.draw(square);
    }
  }

  private setDisc(square: number, turns: number, lift: number): void {
    this.squares[square].disc = { turns, lift };
    this.draw(this.squares[square]);
  }

  private draw(square: Square): void {
    square.draw(this.art, isWhite(this.scene?.state.mover ?? 0, this.host.options));
    this.stage.redraw();
  }

  private turnsOf(seat: number): number {
    return isWhite(seat, this.host.options) ? 0 : 0.5;
  }
}

const view: View<Board, Placement, unknown, Placement> = {
  mount: async (host) => new ReversiView(host, await Stage.mount(host)),
};
export default view;
