import { Color, Container, Sprite } from 'pixi.js';
import {
  ellipse,
  fill,
  lerp,
  linear,
  type Point,
  paintText,
  radial,
  type Stage,
  stroke,
} from '../../../src/view/index.ts';
import type { Layout } from './layout.ts';

/** Pieces are drawn from lower down than the board, or their shapes would be lost from above. */
const SQUASH = 0.52;
const SLICES = 56;
const ORIGIN = { x: 0, y: 0 };

/** A cone and a spool: height, and the radius at each fraction of it. */
const SHAPES = [
  {
    height: 0.74,
    radius: (up: number): number =>
      up < 0.8
        ? 0.27 - 0.27 * up + 0.02 * Math.sin(up * 4)
        : Math.sqrt(0.0075 * (1 - ((up - 0.9) / 0.102) ** 2)),
    bands: [0.12, 0.77],
  },
  {
    height: 0.5,
    radius: (up: number): number => Math.min(0.265, 0.135 + 0.82 * (up - 0.46) ** 2),
    bands: [0.06, 0.94],
  },
];

/** Towards white for a positive amount, and towards black for a negative one. */
function shade(colour: string, amount: number): string {
  const channels = new Color(colour).toUint8RgbArray();
  return `rgb(${channels.map((value) => lerp(value, amount > 0 ? 255 : 0, Math.abs(amount))).join(' ')})`;
}

function paintBody(context: CanvasRenderingContext2D, seat: number, colour: string): void {
  const { height, radius, bands } = SHAPES[seat];
  const glaze = (base: string): string[] =>
    [-0.3, 0.1, 0.5, 0.06, -0.12, -0.34, -0.52, -0.36].map((by) => shade(base, by));
  const [body, gilt] = [glaze(colour), glaze('#e3b450')];
  for (let slice = 0; slice <= SLICES; slice++) {
    const up = slice / SLICES;
    const width = radius(up);
    const colours = bands.some((band) => Math.abs(up - band) < 0.03) ? gilt : body;
    const style = linear(context, { x: -width, y: 0 }, { x: width, y: 0 }, colours);
    fill(context, ellipse(0, -height * up, width, width * SQUASH), style);
  }
  const top =
    seat === 0
      ? { y: -height * 0.93, width: 0.085, squash: 1 }
      : { y: -height, width: radius(1), squash: SQUASH };
  const cap = ellipse(0, top.y, top.width, top.width * top.squash);
  const light = { x: -top.width / 3, y: top.y - top.width / 4 };
  fill(
    context,
    cap,
    radial(
      context,
      light,
      top.width * 1.5,
      [0.6, 0.12, -0.3].map((by) => shade(colour, by)),
    ),
  );
  if (seat === 1) stroke(context, ellipse(0, top.y, 0.13, 0.13 * SQUASH), '#f0cd7c', 0.018);
}

function paintHalo(context: CanvasRenderingContext2D, colours: string[]): void {
  context.save();
  context.scale(1, SQUASH + 0.08);
  fill(context, ellipse(0, 0, 0.42), radial(context, ORIGIN, 0.42, colours));
  context.restore();
}

/** A cone or a spool, solid or ghostly, that stands or flies anywhere on the table. */
export class Piece extends Container {
  at: Point = ORIGIN;
  /** The height of what it stands on, and its own above that. */
  ground = 0;
  lift = 0;
  /** From 0, solid, to 1, a ghost. */
  ghostliness = 0;
  bulk = 1;
  /** A ghost in the tray stands for a piece whose square is unknown. */
  isUnknown = false;
  private readonly shadow = this.addChild(new Sprite());
  private readonly ghost = this.addChild(new Sprite());
  private readonly solid = this.addChild(new Sprite());

  constructor(
    readonly seat: number,
    private readonly colour: string,
  ) {
    super();
  }

  draw(stage: Stage, { view, isUpright, shelf }: Layout, showsGhost: boolean): void {
    const unit = view.nearScale;
    const bake = (sprite: Sprite, key: string, paint: (context: CanvasRenderingContext2D) => void): void => {
      sprite.texture = stage.bake(key, unit, 1.3 * unit, (context) => {
        context.scale(unit, unit);
        context.translate(0, 0.3);
        paint(context);
      });
      sprite.anchor.set(0.5, 0.5 + 0.3 / 1.3);
    };
    const { seat, colour, isUnknown } = this;
    bake(this.shadow, 'shadow', (context) => {
      context.translate(0.06, 0.03);
      paintHalo(
        context,
        [0.6, 0.55, 0.3, 0].map((alpha) => `rgb(20 10 0 / ${alpha})`),
      );
    });
    bake(this.solid, `piece ${seat}`, (context) => paintBody(context, seat, colour));
    bake(this.ghost, `ghost ${seat} ${isUnknown}`, (context) => {
      paintBody(context, seat, shade(colour, 0.5));
      // The body thins towards the ground, like mist.
      context.globalCompositeOperation = 'destination-in';
      const thinning = linear(context, { x: 0, y: -0.7 }, { x: 0, y: 0.15 }, ['#000e', '#000b', '#0004']);
      fill(context, ellipse(0, 0, 2), thinning);
      context.globalCompositeOperation = 'source-over';
      context.setLineDash([0.05, 0.06]);
      stroke(context, ellipse(0, 0, 0.31, 0.31 * SQUASH), shade(colour, 0.6), 0.024);
      if (isUnknown) paintText(context, '?', { x: 0, y: -0.22 }, 0.55, '#fff');
    });
    // Standing a little forward of the centre keeps a piece's head within its own square.
    const forward = (isUpright ? 0.25 : 0.38) * (1 - this.ground / shelf);
    const foot = view.project({ x: this.at.x, y: this.at.y + forward }, this.ground);
    this.position.set(foot.x, foot.y);
    this.scale.set((this.bulk * foot.scale) / unit);
    this.zIndex = foot.y + 2 * unit * this.lift;
    this.solid.y = this.ghost.y = -this.lift * unit;
    this.solid.alpha = 1 - this.ghostliness;
    this.shadow.alpha = this.solid.alpha * Math.max(0, 1 - this.lift);
    this.ghost.alpha = showsGhost || isUnknown ? this.ghostliness : 0;
    stage.redraw();
  }
}
