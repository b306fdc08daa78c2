import {
  type Area,
  areaAround,
  ellipse,
  fill,
  linear,
  outlineOf,
  Perspective,
  type Point,
  paintFlat,
  paintGrain,
  paintSlab,
  paintSpeckle,
  paintText,
  pathOf,
  radial,
  type Size,
  stroke,
  widen,
} from '../../../src/view/index.ts';

// One unit is a square, and heights count from the felt.
const FIELD = areaAround({ x: 0, y: 0 }, 4);
const FELT = widen(FIELD, 0.04);
const RIM_HEIGHT = 0.1;
const FLOOR = -0.46;

export function centreOf(square: number): Point {
  return { x: (square % 8) - 3.5, y: Math.floor(square / 8) - 3.5 };
}

/** A narrow screen gives its width to the squares: a slim rim, seen from higher up. */
function isNarrow({ width, height }: Size): boolean {
  return width < 560 && height > 0.85 * width;
}

function frameOf(size: Size): Area {
  return widen(FELT, isNarrow(size) ? 0.3 : 0.44);
}

export function cameraFor(size: Size): Perspective {
  const frame = widen(frameOf(size), isNarrow(size) ? 0.06 : 0.3);
  const area = { ...frame, top: frameOf(size).top - 0.1, bottom: frameOf(size).bottom + 0.36 };
  const [tilt, distance] = isNarrow(size) ? [0.36, 40] : [0.58, 27];
  return new Perspective(size, { tilt, distance, area, floor: FLOOR, ceiling: RIM_HEIGHT });
}

export function paintBoard(context: CanvasRenderingContext2D, view: Perspective, size: Size): void {
  const frame = frameOf(size);
  const face = paintSlab(context, view, {
    area: frame,
    radius: 0.2,
    floor: FLOOR,
    height: RIM_HEIGHT,
    top: ['#a56b3a', '#87502a', '#6f3e1f'],
    side: ['#6b3d1e', '#542d14', '#38200e'],
  });
  paintRim(context, view, frame, face);
  paintFelt(context, view);
  const band = (frame.right + FELT.right) / 2;
  const lettering = Math.min(0.25, 0.72 * (frame.right - FELT.right));
  for (let index = 0; index < 8; index++) {
    const labels: [string, Point][] = [
      ['abcdefgh'[index], { x: index - 3.5, y: band - 0.02 }],
      [String(index + 1), { x: -band, y: index - 3.5 }],
    ];
    for (const [text, at] of labels) {
      paintFlat(context, view, at, RIM_HEIGHT, () => {
        paintText(context, text, { x: 0, y: -0.014 }, lettering, 'rgb(30 12 0 / 0.6)');
        paintText(context, text, { x: 0, y: 0 }, lettering, '#f6e0b4');
      });
    }
  }
}

/** Four mitred lengths of wood, each with its own grain. */
function paintRim(context: CanvasRenderingContext2D, view: Perspective, frame: Area, face: Path2D): void {
  const [outer, inner] = [frame, FELT].map((area) => view.outline(outlineOf(area), RIM_HEIGHT));
  const lengths = [
    { ...frame, bottom: FELT.top },
    { ...frame, left: FELT.right },
    { ...frame, top: FELT.bottom },
    { ...frame, right: FELT.left },
  ];
  for (const [side, length] of lengths.entries()) {
    const next = (side + 1) % 4;
    const mitred = pathOf([outer[side], outer[next], inner[next], inner[side]]);
    context.save();
    context.clip(face);
    context.clip(mitred);
    paintGrain(context, view, length, RIM_HEIGHT);
    stroke(context, pathOf([outer[side], inner[side]]), 'rgb(30 12 0 / 0.45)', 1.4);
    context.restore();
  }
}

function paintFelt(context: CanvasRenderingContext2D, view: Perspective): void {
  const unit = view.nearScale;
  const opening = pathOf(view.outline(outlineOf(FELT), RIM_HEIGHT));
  const corners = view.outline(outlineOf(FELT));
  const felt = pathOf(corners);
  context.save();
  context.clip(opening);
  fill(context, opening, '#3a1e0d');
  const lamp = view.project({ x: -0.8, y: -0.8 });
  fill(context, felt, radial(context, lamp, 7 * unit, ['#2e9463', '#237c51', '#14573a']));
  paintSpeckle(context, felt, 0.07);
  const grid = new Path2D();
  for (let line = -4; line <= 4; line++) {
    grid.addPath(pathOf(view.outline([-4, 4].map((y) => ({ x: line, y }))), false));
    grid.addPath(pathOf(view.outline([-4, 4].map((x) => ({ x, y: line }))), false));
  }
  stroke(context, grid, 'rgb(5 38 24 / 0.72)', Math.max(1, unit * 0.02));
  for (const star of outlineOf(widen(FIELD, -2))) {
    paintFlat(context, view, star, 0, () => fill(context, ellipse(0, 0, 0.06), '#0b3a27'));
  }
  // The far and left lengths of the rim shade the felt.
  const shade = ['rgb(0 14 8 / 0.5)', 'rgb(0 14 8 / 0.14)', 'rgb(0 14 8 / 0)'];
  const [corner, , , nearLeft] = corners;
  const lean = (corner.x - nearLeft.x) / (nearLeft.y - corner.y);
  for (const [x, y] of [
    [0, 0.26],
    [0.18, 0.18 * lean],
  ]) {
    fill(context, felt, linear(context, corner, { x: corner.x + x * unit, y: corner.y + y * unit }, shade));
  }
  context.restore();
  stroke(context, opening, '#d9b36c', Math.max(1, unit * 0.022));
}
