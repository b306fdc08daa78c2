import { Container, Sprite } from 'pixi.js';
import {
  boundsOf,
  fill,
  outlineOf,
  type Paint,
  type Point,
  pathOf,
  type Stage,
  stroke,
  widen,
} from '../../../src/view/index.ts';
import { OFF } from '../squares.ts';
import { areaOf, between, centreOf, type Layout } from './layout.ts';

/** A move as the eye follows it: `to` is 27 for a fall into the water. */
export interface Route {
  readonly from: number;
  readonly to: number;
}

const LIGHTS = {
  origin: { wash: 'rgb(255 225 130 / 0.2)', edge: '#ffb300' },
  destination: { wash: 'rgb(90 230 150 / 0.16)', edge: '#1fb56c' },
  last: { wash: 'rgb(235 140 70 / 0.16)', edge: 'rgb(226 120 60 / 0.6)' },
};

/** Lit squares under the pieces, and arrows over them. */
export class Marks {
  readonly under = new Container();
  readonly over = new Container();

  constructor(private readonly stage: Stage) {}

  draw(layout: Layout, legal: readonly Route[], pointed: Route | undefined, last: Route | undefined): void {
    for (const sprite of [...this.under.children, ...this.over.children]) sprite.destroy();
    for (const square of last && legal.length === 0 ? [last.from, last.to] : [])
      this.light(layout, square, 'last');
    for (const route of legal) {
      const alpha = !pointed || pointed === route ? 1 : 0.3;
      for (const sprite of [
        this.light(layout, route.from, 'origin'),
        this.light(layout, route.to, 'destination'),
        this.arrow(layout, route),
      ]) {
        if (sprite) sprite.alpha = alpha;
      }
    }
    this.stage.redraw();
  }

  private light(layout: Layout, square: number, kind: keyof typeof LIGHTS): Sprite | undefined {
    if (square === OFF) return undefined;
    const outline = layout.view.outline(outlineOf(widen(areaOf(layout, square), -0.06), 0.06));
    const sprite = this.spriteOver(outline, layout, `${kind} ${square}`, (context) => {
      fill(context, pathOf(outline), LIGHTS[kind].wash);
      stroke(context, pathOf(outline), LIGHTS[kind].edge, 0.05 * layout.view.nearScale);
    });
    return this.under.addChild(sprite);
  }

  private arrow(layout: Layout, { from, to }: Route): Sprite {
    const { view } = layout;
    const unit = view.nearScale;
    const end =
      to === OFF ? between(centreOf(layout, to - 1), centreOf(layout, to), 0.8) : centreOf(layout, to);
    const [start, tip] = [view.project(centreOf(layout, from)), view.project(end)];
    const length = Math.hypot(tip.x - start.x, tip.y - start.y);
    // The arc bows up or to the right, clear of the pieces in between.
    const side = (Math.sign(tip.x - start.x + tip.y - start.y) * (0.3 * unit + 0.07 * length)) / length;
    const bow = { x: (tip.y - start.y) * side, y: (start.x - tip.x) * side };
    const first = Math.min(0.4, (0.3 * unit) / length);
    const points = Array.from({ length: 21 }, (_, step) => {
      const progress = first + ((1 - first) * step) / 20;
      const { x, y } = between(start, tip, progress);
      const swell = 4 * progress * (1 - progress);
      return { x: x + bow.x * swell, y: y + bow.y * swell };
    });
    const heading = Math.atan2(tip.y - points[18].y, tip.x - points[18].x);
    const barbs = [-0.5, 0.5].map((turn) => ({
      x: tip.x - 0.19 * unit * Math.cos(heading + turn),
      y: tip.y - 0.19 * unit * Math.sin(heading + turn),
    }));
    const path = pathOf(points, false);
    path.addPath(pathOf([barbs[0], tip, barbs[1]], false));
    const sprite = this.spriteOver([...points, ...barbs], layout, `arrow ${from} ${to}`, (context) => {
      stroke(context, path, 'rgb(6 50 28 / 0.75)', 0.072 * unit);
      stroke(context, path, '#8af5b8', 0.04 * unit);
    });
    return this.over.addChild(sprite);
  }

  /** A sprite that shows what `paint` draws, in the stage's own pixels, around `points`. */
  private spriteOver(points: readonly Point[], { view }: Layout, key: string, paint: Paint): Sprite {
    const { left, top, right, bottom } = widen(boundsOf(points), 0.06 * view.nearScale);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const texture = this.stage.bake(key, right - left, bottom - top, (context) => {
      context.translate(-x, -y);
      paint(context);
    });
    return new Sprite({ texture, x, y });
  }
}
