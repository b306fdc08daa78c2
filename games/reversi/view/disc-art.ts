import type { Texture } from 'pixi.js';
import {
  ellipse,
  fill,
  linear,
  type Perspective,
  radial,
  type Stage,
  stroke,
} from '../../../src/view/index.ts';

const RADIUS = 0.405;
export const THICKNESS = 0.15;
/** Pictures for one whole turn. White is up in the first, and black half way. */
const PICTURES = 32;
const SLICES = 10;
/** The direction on the table in which a disc tips over. */
const TIP = { x: 0.94, y: 0.34 };

const WHITE = {
  face: ['#ffffff', '#f4f0e6', '#d9d2c1'],
  edge: ['#b5ad9b', '#ece6d7', '#c4bca9', '#857e6e'],
  bevel: ['#ffffff', 'rgb(255 255 255 / 0.5)', 'rgb(140 128 104 / 0.45)'],
  sheen: 'rgb(255 255 255 / 0.9)',
};
const BLACK = {
  face: ['#454a55', '#1d2027', '#0b0c10'],
  edge: ['#0b0c0f', '#363a43', '#131519', '#040405'],
  bevel: ['rgb(215 228 255 / 0.6)', 'rgb(160 175 205 / 0.1)', 'rgb(160 175 205 / 0.22)'],
  sheen: 'rgb(205 222 255 / 0.26)',
};

function paintShadow(context: CanvasRenderingContext2D, view: Perspective): void {
  context.save();
  context.translate(0.03, 0.035 + (THICKNESS / 2) * view.sin);
  context.scale(1, view.cos);
  const dark = [0.6, 0.6, 0.6, 0.6, 0.55, 0.3, 0].map((alpha) => `rgb(0 18 9 / ${alpha})`);
  fill(context, ellipse(0, 0, 0.49), radial(context, { x: 0, y: 0 }, 0.49, dark));
  context.restore();
}

/** A two-coloured cylinder turned by `angle`, as a stack of slices from the far face to the near one. */
function paintDisc(context: CanvasRenderingContext2D, view: Perspective, angle: number): void {
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const normal = { x: sin * TIP.x, y: sin * TIP.y * view.cos - cos * view.sin };
  const facing = sin * TIP.y * view.sin + cos * view.cos > 0 ? 1 : -1;
  const slice = (offset: number, radius: number): Path2D => {
    const path = new Path2D();
    path.addPath(ellipse(0, 0, radius), {
      a: -TIP.y,
      b: TIP.x * view.cos,
      c: cos * TIP.x,
      d: cos * TIP.y * view.cos + sin * view.sin,
      e: normal.x * offset,
      f: normal.y * offset,
    });
    return path;
  };
  for (let index = 0; index <= SLICES; index++) {
    const offset = facing * (index / SLICES - 0.5) * THICKNESS;
    // Each colour wraps most of the edge on its own side, so a resting disc reads as one colour.
    const { edge } = offset > -0.22 * THICKNESS * Math.sign(facing) ? WHITE : BLACK;
    const path = slice(offset, RADIUS - (index % SLICES === 0 ? 0.014 : 0.006));
    const colours = linear(context, { x: -RADIUS, y: 0 }, { x: RADIUS, y: 0 }, edge);
    fill(context, path, colours);
    stroke(context, path, colours, 0.018);
  }
  const { face, bevel, sheen } = facing > 0 ? WHITE : BLACK;
  const [lit, unlit] = [-1, 1].map((side) => ({ x: 0.24 * side, y: 0.3 * side - 0.04 }));
  const top = slice((facing * THICKNESS) / 2, RADIUS - 0.012);
  fill(context, top, linear(context, lit, unlit, face));
  fill(context, top, radial(context, { x: -0.14, y: -0.19 }, 0.26, [sheen, 'rgb(255 255 255 / 0)']));
  stroke(context, slice((facing * THICKNESS) / 2, RADIUS - 0.02), linear(context, lit, unlit, bevel), 0.018);
  const dish = slice((facing * THICKNESS) / 2, RADIUS * 0.72);
  stroke(context, dish, linear(context, unlit, lit, ['rgb(255 255 255 / 0.16)', 'rgb(0 0 0 / 0.1)']), 0.016);
}

/** The pictures of discs and marks, each baked when it is first needed. */
export class DiscArt {
  constructor(
    private readonly stage: Stage,
    readonly view: Perspective,
  ) {}

  /** `turns` is 0 with white up, and 0.5 with black up. A resting disc carries its shadow. */
  disc(turns: number, isResting: boolean): Texture {
    const picture = Math.round(turns * PICTURES) % PICTURES;
    return this.bake(`disc ${picture} ${isResting}`, 1.08, (context) => {
      if (isResting) paintShadow(context, this.view);
      paintDisc(context, this.view, (2 * Math.PI * picture) / PICTURES);
    });
  }

  shadow(): Texture {
    return this.bake('shadow', 1.08, (context) => paintShadow(context, this.view));
  }

  /** A legal square, in the colour of the seat to move. */
  legal(isWhite: boolean): Texture {
    return this.bake(`legal ${isWhite}`, 0.36, (context) => {
      const dot = ellipse(0, 0, 0.125, 0.125 * this.view.cos);
      fill(context, dot, isWhite ? 'rgb(255 253 240 / 0.62)' : 'rgb(4 14 10 / 0.62)');
      stroke(context, dot, isWhite ? 'rgb(0 30 15 / 0.25)' : 'rgb(210 255 225 / 0.45)', 0.018);
    });
  }

  lastMove(): Texture {
    return this.bake('last', 0.24, (context) => {
      const colours = radial(context, { x: -0.025, y: -0.025 }, 0.11, ['#ff9d7a', '#e8452c', '#a82012']);
      fill(context, ellipse(0, 0, 0.08, 0.08 * this.view.cos), colours);
    });
  }

  /** A ring on a disc that the previewed move would turn. */
  threat(): Texture {
    return this.bake('threat', 0.7, (context) => {
      stroke(context, ellipse(0, 0, 0.29, 0.29 * this.view.cos), '#f0ae2e', 0.045);
    });
  }

  better(): Texture {
    return this.bake('better', 0.9, (context) => {
      const ring = ellipse(0, 0, 0.33, 0.33 * this.view.cos);
      fill(context, ring, 'rgb(120 205 255 / 0.35)');
      stroke(context, ring, '#9fdcff', 0.07);
    });
  }

  private bake(key: string, side: number, paint: (context: CanvasRenderingContext2D) => void): Texture {
    const unit = this.view.nearScale;
    return this.stage.bake(key, side * unit, side * unit, (context) => {
      context.scale(unit, unit);
      paint(context);
    });
  }
}
