import {
  type Area,
  ellipse,
  fill,
  linear,
  outlineOf,
  paintFlat,
  paintGrain,
  paintSlab,
  paintSpeckle,
  paintText,
  pathOf,
  stroke,
  widen,
} from '../../../src/view/index.ts';
import { OFF } from '../squares.ts';
import { PIECES } from '../state.ts';
import { HOUSES, isInTwilight } from './houses.ts';
import { areaOf, between, centreOf, type Layout, onLid, slotOf } from './layout.ts';

type Context = CanvasRenderingContext2D;

const GILT = '#dcb25c';
const IVORY = [
  ['#fbf3dc', '#eadab4'],
  ['#f0e2bf', '#dfcb9f'],
];
const TWILIGHT = [
  ['#46528f', '#323b72'],
  ['#3b4680', '#293163'],
];
const STAR = new Path2D('M0 0V-10M0 0L9.5 -3M0 0L6 8M0 0L-6 8M0 0L-9.5 -3');
const LOTUS = new Path2D(
  'M0 22Q-11 0 0 -22Q11 0 0 22ZM0 22Q-24 14 -25 -14Q-8 -4 0 22ZM0 22Q24 14 25 -14Q8 -4 0 22Z',
);

export function paintTable(context: Context, layout: Layout): void {
  const { view, lid, floor } = layout;
  const ebony = { top: ['#4a2e1f', '#33200f', '#2a190e'], side: ['#52311c', '#422716', '#331d10'] };
  const face = paintSlab(context, view, { area: lid, radius: 0.07, floor, height: 0, ...ebony });
  context.save();
  context.clip(face);
  paintGrain(context, view, lid, 0);
  context.restore();
  paintFrieze(context, layout);
  for (let square = 1; square < OFF; square++) paintSquare(context, layout, square);
  paintSpeckle(context, pathOf(view.outline(outlineOf(layout.field))), 0.045);
  paintWay(context, layout);
  paintTray(context, layout, layout.mat, ['#96452c', '#6c2a1b']);
  for (const [seat, tray] of layout.trays.entries()) {
    paintTray(context, layout, tray, ['#57392a', '#3a2417']);
    for (let slot = 0; slot < PIECES; slot++) {
      paintFlat(context, view, slotOf(layout, seat, slot), layout.shelf, () => {
        fill(context, ellipse(0, 0, 0.2), 'rgb(15 7 2 / 0.5)');
        stroke(context, ellipse(0, 0, 0.2), 'rgb(220 178 92 / 0.4)', 0.015);
      });
    }
  }
}

function paintTray(context: Context, { view, floor, shelf }: Layout, area: Area, top: string[]): void {
  const side = ['#3a1c10', '#20100a'];
  paintSpeckle(
    context,
    paintSlab(context, view, { area, radius: 0.18, floor, height: shelf, top, side }),
    0.05,
  );
  const seam = pathOf(view.outline(outlineOf(widen(area, -0.08), 0.12), shelf));
  stroke(context, seam, 'rgb(230 190 110 / 0.5)', view.nearScale * 0.014);
}

function paintSquare(context: Context, layout: Layout, square: number): void {
  const { view } = layout;
  const house = HOUSES[square];
  const isDark = isInTwilight(square);
  const area = widen(areaOf(layout, square), -0.035);
  const [corner, , opposite] = view.outline(outlineOf(area));
  const tile = pathOf(view.outline(outlineOf(area, 0.05)));
  const colours = house?.tile ?? (isDark ? TWILIGHT : IVORY)[square % 2];
  fill(context, tile, linear(context, corner, opposite, colours));
  const bevel = linear(context, corner, opposite, ['rgb(255 255 255 / 0.5)', 'rgb(0 0 0 / 0.25)']);
  stroke(context, tile, bevel, view.nearScale * 0.014);
  paintFlat(context, view, centreOf(layout, square), 0, () => {
    context.scale(0.01, 0.01);
    if (house) stroke(context, new Path2D(house.glyph), house.ink, 5.5);
    else if (isDark) stroke(context, STAR, 'rgb(255 220 140 / 0.45)', 2.6);
  });
  paintFlat(context, view, { x: area.left + 0.17, y: area.top + 0.16 }, 0, () => {
    const ink = house?.ink ?? (isDark ? '#c3c9f0' : '#80643a');
    paintText(context, String(square), { x: 0, y: 0 }, layout.isUpright ? 0.21 : 0.17, ink);
  });
}

/** Gilt rails part the rows except where the way turns, and an arrowhead leads from each square to the next. */
function paintWay(context: Context, layout: Layout): void {
  const { view } = layout;
  const rails = [
    [onLid(layout, -5, -0.5), onLid(layout, 4, -0.5)],
    [onLid(layout, 5, 0.5), onLid(layout, -4, 0.5)],
  ];
  for (const points of [...rails, outlineOf(widen(layout.field, 0.05))]) {
    const line = (height: number): Path2D => pathOf(view.outline(points, height), points.length > 2);
    const width = view.nearScale * (points.length > 2 ? 0.03 : 0.055);
    stroke(context, line(-0.03), 'rgb(10 5 0 / 0.6)', width * 1.5);
    stroke(context, line(0.02), '#b4842f', width);
    stroke(context, line(0.035), '#f5d98c', width * 0.4);
  }
  for (let square = 1; square < OFF; square++) {
    const [from, to] = [centreOf(layout, square), centreOf(layout, square + 1)];
    paintFlat(context, view, between(from, to, 0.5), 0, () => {
      context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
      const head = new Path2D('M-.05 -.085L.085 0L-.05 .085L-.02 0Z');
      stroke(context, head, '#2a190e', 0.035);
      fill(context, head, '#f0c866');
    });
  }
}

/** Inlaid lotus flowers along the near wall. */
function paintFrieze(context: Context, { view, lid, floor }: Layout): void {
  const onWall = (x: number, depth: number): { x: number; y: number; scale: number } =>
    view.project({ x, y: lid.bottom }, floor * depth);
  const [left, right] = [lid.left + 0.16, lid.right - 0.16];
  const panel = pathOf([onWall(left, 0.18), onWall(right, 0.18), onWall(right, 0.84), onWall(left, 0.84)]);
  fill(context, panel, linear(context, onWall(0, 0.18), onWall(0, 0.84), ['#17285a', '#101b40']));
  stroke(context, panel, GILT, view.nearScale * 0.016);
  const height = onWall(0, 0.78).y - onWall(0, 0.24).y;
  const count = 2 * Math.round(((right - left) * onWall(0, 0.5).scale) / height / 2.6) + 1;
  for (let index = 0; index < count; index++) {
    const at = onWall(left + ((index + 0.5) * (right - left)) / count, 0.51);
    context.save();
    context.transform(height / 46, 0, 0, (index % 2 ? -height : height) / 50, at.x, at.y);
    fill(context, LOTUS, index % 2 ? '#c4583a' : '#3fb3ae');
    stroke(context, LOTUS, GILT, 2.2);
    context.restore();
  }
}
