import { Container } from 'pixi.js';
import { easeInOut, lerp, type Point, type Stage, type ViewHost } from '../../../src/view/index.ts';
import type { PieceChoice } from '../choices.ts';
import { GATE, OFF, SECOND_LIFE, squaresOf, WATER } from '../squares.ts';
import { type Board, PIECES } from '../state.ts';
import { between, centreOf, type Layout, slotOf } from './layout.ts';
import { Piece } from './piece.ts';

/** On a square, seen or hidden; or in the tray, borne off or standing for a piece hidden who knows where. */
type Place =
  | { readonly kind: 'visible' | 'hidden'; readonly square: number }
  | { readonly kind: 'off' | 'unknown'; readonly square?: undefined };

type Pose = Pick<Piece, 'at' | 'ground' | 'bulk' | 'ghostliness'>;

const HOP_MS = 135;
const LEAP_MS = 380;
const FADE_MS = 420;

/** The ten pieces: where each belongs, and how it gets there. */
export class Pieces extends Container {
  private readonly places = new Map<Piece, Place>();

  constructor(
    private readonly stage: Stage,
    private readonly host: Pick<ViewHost, 'seats' | 'sound'>,
    private readonly layout: () => Layout,
    /** Asked at every draw, so that a curtain takes the ghosts away even in the middle of a move. */
    private readonly isRevealed: (seat: number) => boolean,
  ) {
    super({ sortableChildren: true });
    for (let index = 0; index < 2 * PIECES; index++) {
      this.places.set(this.addChild(new Piece(index % 2, host.seats[index % 2].colour)), { kind: 'off' });
    }
  }

  /** Puts every piece at rest. `hidden` has the hidden squares of the seats whose opening is known. */
  settle(board: Board, hidden: readonly (bigint | undefined)[]): void {
    for (const seat of [0, 1]) {
      const places: Place[] = [
        ...squaresOf(board.visible[seat]).map((square) => ({ kind: 'visible', square }) as const),
        ...squaresOf(hidden[seat] ?? 0n).map((square) => ({ kind: 'hidden', square }) as const),
        ...Array<Place>(board.off[seat]).fill({ kind: 'off' }),
      ];
      for (const [index, piece] of this.of(seat).entries())
        this.places.set(piece, places[index] ?? { kind: 'unknown' });
    }
    this.rest();
  }

  rest(): void {
    for (const [piece, { kind }] of this.places) {
      Object.assign(piece, this.poseOf(piece), { lift: 0, isUnknown: kind === 'unknown' });
    }
    this.draw();
  }

  private draw(pieces: Iterable<Piece> = this.places.keys()): void {
    for (const piece of pieces) piece.draw(this.stage, this.layout(), this.isRevealed(piece.seat));
  }

  hiddenSquares(seat: number): number[] {
    return this.of(seat).flatMap((piece) => {
      const place = this.placeOf(piece);
      return place.kind === 'hidden' ? [place.square] : [];
    });
  }

  raise(seat: number, { from, hidden }: PieceChoice): void {
    const piece = this.find(seat, hidden ? 'hidden' : 'visible', from);
    if (!piece) return;
    piece.lift = 0.14;
    this.draw([piece]);
  }

  /** Hops a piece along the way, with all that its landing brings about. */
  async move(seat: number, from: number, to: number, isHidden: boolean, mayStrike: boolean): Promise<void> {
    const piece = isHidden ? await this.findHidden(seat, from) : this.find(seat, 'visible', from);
    if (!piece) return;
    for (let square = from + 1; square <= Math.min(to, OFF - 1); square++) {
      await this.fly(piece, HOP_MS, 0.2, () => ({
        ...this.poseOf(piece),
        at: centreOf(this.layout(), square),
      }));
    }
    const enemy = mayStrike ? this.find(1 - seat, 'visible', to) : undefined;
    this.host.sound(enemy ? 'capture' : 'move');
    if (to === OFF) return this.send(piece, { kind: 'off' }, LEAP_MS, 0.8);
    this.places.set(piece, { kind: isHidden ? 'hidden' : 'visible', square: to });
    if (enemy) await this.send(enemy, { kind: 'visible', square: from }, LEAP_MS, 0.7);
    if (to === WATER) await this.send(piece, { kind: 'visible', square: SECOND_LIFE }, LEAP_MS, 0.8);
    if (to === GATE && isHidden) await this.send(piece, { kind: 'visible', square: GATE }, FADE_MS, 0.1);
    if (to === WATER || to === SECOND_LIFE) {
      this.host.sound('hide');
      await this.send(piece, { kind: 'hidden', square: SECOND_LIFE }, FADE_MS, 0.15);
    }
  }

  /** A hidden piece is found on `square`, and is sent back to `to`. */
  async hit(seat: number, square: number, to: number): Promise<void> {
    const piece = await this.findHidden(seat, square);
    if (!piece) return;
    this.host.sound('capture');
    await this.send(piece, { kind: 'visible', square }, FADE_MS / 2, 0);
    await this.send(piece, { kind: 'visible', square: to }, LEAP_MS, 0.7);
  }

  /** All of a seat's unknown pieces stir together, since any of them may have moved. */
  async stir(seat: number): Promise<void> {
    this.host.sound('move');
    const unknown = this.of(seat).filter((piece) => piece.isUnknown);
    await Promise.all(unknown.map((piece) => this.fly(piece, FADE_MS, 0.4, () => this.poseOf(piece))));
  }

  /** A piece that is about to be disclosed; if its square was unknown, it steps out of the tray. */
  private async findHidden(seat: number, square: number): Promise<Piece | undefined> {
    const piece = this.find(seat, 'hidden', square) ?? this.find(seat, 'unknown', undefined);
    if (piece?.isUnknown) await this.send(piece, { kind: 'hidden', square }, LEAP_MS, 0.3);
    return piece;
  }

  private find(seat: number, kind: Place['kind'], square: number | undefined): Piece | undefined {
    return this.of(seat).find(
      (piece) => this.placeOf(piece).kind === kind && this.placeOf(piece).square === square,
    );
  }

  private of(seat: number): Piece[] {
    return [...this.places.keys()].filter((piece) => piece.seat === seat);
  }

  private placeOf(piece: Piece): Place {
    return this.places.get(piece) ?? { kind: 'off' };
  }

  private send(piece: Piece, place: Place, duration: number, height: number): Promise<void> {
    this.places.set(piece, place);
    if (place.kind === 'visible') piece.isUnknown = false;
    return this.fly(piece, duration, height, () => this.poseOf(piece));
  }

  private fly(piece: Piece, duration: number, height: number, target: () => Pose): Promise<void> {
    const { at, ground, bulk, ghostliness } = piece;
    return this.stage.tween(duration, (progress) => {
      const [pose, eased] = [target(), easeInOut(progress)];
      piece.at = between(at, pose.at, eased);
      piece.ground = lerp(ground, pose.ground, eased);
      piece.bulk = lerp(bulk, pose.bulk, eased);
      piece.ghostliness = lerp(ghostliness, pose.ghostliness, eased);
      piece.lift = 4 * height * progress * (1 - progress);
      this.draw([piece]);
    });
  }

  private poseOf(piece: Piece): Pose {
    const layout = this.layout();
    const { kind, square } = this.placeOf(piece);
    const ghostliness = kind === 'hidden' || kind === 'unknown' ? 1 : 0;
    if (square !== undefined) return { ...this.standOn(piece, square), ground: 0, ghostliness };
    const rank = this.of(piece.seat)
      .filter((other) => this.placeOf(other).kind === kind)
      .indexOf(piece);
    const at = slotOf(layout, piece.seat, kind === 'off' ? rank : PIECES - 1 - rank);
    return { at, ground: layout.shelf, bulk: layout.isUpright ? 0.72 : 0.85, ghostliness };
  }

  /** Pieces that share a square stand side by side, with the ghosts on the right. */
  private standOn(piece: Piece, square: number): { at: Point; bulk: number } {
    const isGhost = (other: Piece): boolean => this.placeOf(other).kind === 'hidden';
    const sharing = [...this.places.keys()]
      .filter((other) => this.placeOf(other).square === square)
      .filter((other) => other === piece || !isGhost(other) || this.isRevealed(other.seat))
      .sort((a, b) => Number(isGhost(a)) - Number(isGhost(b)));
    const { x, y } = centreOf(this.layout(), square);
    const offset = (sharing.indexOf(piece) - (sharing.length - 1) / 2) * (0.9 / sharing.length);
    return { at: { x: x + offset, y }, bulk: sharing.length > 1 ? 0.85 : 1.08 };
  }
}
