// Things that lie on a table in perspective: blocks, wood, felt and lettering.
import { seededRandom } from '../engine/random.ts';
import { type Context, fill, linear, pathOf, stroke } from './painting.ts';
import { type Area, boundsOf, outlineOf, type Perspective, type Point, widen } from './perspective.ts';

/** Paints flat on the table, in board units, with the origin at `at`. Good for about a square's width. */
export function paintFlat(
  context: Context,
  view: Perspective,
  at: Point,
  height: number,
  paint: () => void,
): void {
  const origin = view.project(at, height);
  const [far, near] = [-0.5, 0.5].map((step) => view.project({ x: at.x, y: at.y + step }, height));
  context.save();
  context.transform(origin.scale, 0, near.x - far.x, near.y - far.y, origin.x, origin.y);
  paint();
  context.restore();
}

export interface Slab {
  readonly area: Area;
  readonly radius: number;
  /** The heights of its underside and its top. */
  readonly floor: number;
  readonly height: number;
  /** Colours from the far left to the near right. */
  readonly top: readonly string[];
  /** Colours from the upper edge down. */
  readonly side: readonly string[];
}

/** Paints a block with its shadow on the table, and returns the outline of its top. */
export function paintSlab(context: Context, view: Perspective, slab: Slab): Path2D {
  const { area, radius, floor, height } = slab;
  const shadow = { ...area, top: area.top + 0.25, bottom: area.bottom + 0.08 };
  // Stacked outlines stand in for a blur, which is slow without a graphics card.
  for (let layer = 0; layer < 12; layer++) {
    const spread = 0.3 * (layer / 11) ** 1.7;
    const outline = view.outline(outlineOf(widen(shadow, spread), radius + spread), floor);
    const ring = pathOf(outline);
    ring.addPath(pathOf(view.outline(outlineOf(widen(area, -0.1)), floor).reverse()));
    fill(context, ring, `rgb(26 12 0 / ${0.07 - 0.0052 * layer})`);
  }
  const outline = outlineOf(area, radius);
  const [upper, lower] = [view.outline(outline, height), view.outline(outline, floor)];
  const walls = new Path2D();
  for (let index = 0; index < outline.length; index++) {
    const next = (index + 1) % outline.length;
    if (upper[next].x < upper[index].x)
      walls.addPath(pathOf([upper[index], upper[next], lower[next], lower[index]]));
  }
  const { left, top, right, bottom } = boundsOf(upper);
  fill(context, walls, linear(context, { x: 0, y: bottom }, { x: 0, y: boundsOf(lower).bottom }, slab.side));
  const face = pathOf(upper);
  fill(context, face, linear(context, { x: left, y: top }, { x: right, y: bottom }, slab.top));
  stroke(context, face, 'rgb(255 235 200 / 0.28)', view.nearScale * 0.018);
  return face;
}

/** Streaks of wood along the longer side of `area`. Clip first. */
export function paintGrain(context: Context, view: Perspective, area: Area, height: number): void {
  const random = seededRandom(`${area.left},${area.top}`);
  const [width, depth] = [area.right - area.left, area.bottom - area.top];
  for (let streak = 0; streak < 60 * Math.min(width, depth); streak++) {
    const [across, phase, sway] = [random(), 7 * random(), 0.03 * random()];
    const points = Array.from({ length: 13 }, (_, step) => {
      const drift = sway * Math.sin(phase + step * 0.8);
      return width > depth
        ? { x: area.left + (width * step) / 12, y: area.top + depth * across + drift }
        : { x: area.left + width * across + drift, y: area.top + (depth * step) / 12 };
    });
    const colour =
      random() < 0.65 ? `rgb(25 8 0 / ${0.2 * random()})` : `rgb(255 215 160 / ${0.12 * random()})`;
    stroke(context, pathOf(view.outline(points, height), false), colour, 0.5 + 0.5 * random());
  }
}

/** A fine speckle, as of felt or stone. */
export function paintSpeckle(context: Context, path: Path2D, strength: number): void {
  const random = seededRandom('speckle');
  const pixels = new ImageData(96, 96);
  for (let at = 0; at < pixels.data.length; at += 4) {
    pixels.data.fill(random() < 0.4 ? 255 : 0, at, at + 3);
    pixels.data[at + 3] = 255 * strength * random();
  }
  const tile = new OffscreenCanvas(96, 96);
  tile.getContext('2d')?.putImageData(pixels, 0, 0);
  const pattern = context.createPattern(tile, 'repeat');
  pattern?.setTransform(context.getTransform().inverse());
  if (pattern) fill(context, path, pattern);
}
