import {
  type Area,
  areaAround,
  fill,
  linear,
  outlineOf,
  paintGrain,
  paintSlab,
  pathOf,
  stroke,
  widen,
} from '../../../src/view/index.ts';
import { MAPS } from '../maps.ts';
import { FLOOR, type GridLayout, SHORE } from './grid-layout.ts';

type Context = CanvasRenderingContext2D;

const WOOD = { top: ['#a56b3a', '#87502a', '#6f3e1f'], side: ['#6b3d1e', '#542d14', '#38200e'] };
const { neighbours, regions } = MAPS.grid;

function shapeOf({ view }: GridLayout, area: Area, radius: number, height = 0): Path2D {
  return pathOf(view.outline(outlineOf(area, radius), height));
}

function paintFrame(context: Context, { view, frame, water }: GridLayout): void {
  paintSlab(context, view, { area: frame, radius: 0.4, floor: FLOOR, height: 0, ...WOOD });
  const width = water.left - frame.left;
  // The grain stops short of the round corners, since clipping it is slow.
  for (const top of [frame.top + 0.03, water.bottom - 0.03]) {
    paintGrain(
      context,
      view,
      { left: frame.left + 0.3, right: frame.right - 0.3, top, bottom: top + width },
      0,
    );
  }
  for (const left of [frame.left + 0.03, water.right - 0.03]) {
    paintGrain(
      context,
      view,
      { top: frame.top + 0.3, bottom: frame.bottom - 0.3, left, right: left + width },
      0,
    );
  }
}

function paintWater(context: Context, layout: GridLayout): void {
  const { view, water } = layout;
  const pool = shapeOf(layout, water, 0.24);
  const [far, near] = [water.top, water.bottom].map((y) => view.project({ x: 0, y }));
  fill(context, pool, linear(context, far, near, ['#123f55', '#2c8196', '#2f8a9d', '#236f87']));
  for (const { territories } of regions) {
    for (const width of [0.16, 0.32]) {
      stroke(
        context,
        shapeOf(layout, layout.islandOf(territories), 0.26),
        '#c8fff430',
        width * view.nearScale,
      );
    }
  }
  stroke(context, pool, '#d9b36c', Math.max(1, 0.025 * view.nearScale));
}

/** Where two neighbours lie on different islands. */
function paintBridge(context: Context, layout: GridLayout, at: number, other: number): void {
  const [a, b] = [layout.centreOf(at), layout.centreOf(other)];
  const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
  if (other < at || (x !== 0 && y !== 0)) return;
  for (let plank = -2; plank <= 2; plank++) {
    const area =
      x === 0 ? areaAround({ x: 0.14 * plank, y }, 0.06, 0.3) : areaAround({ x, y: 0.14 * plank }, 0.3, 0.06);
    fill(context, shapeOf(layout, widen(area, 0.02), 0, SHORE - 0.06), '#3d2410');
    fill(context, shapeOf(layout, area, 0, SHORE + 0.02), plank % 2 === 0 ? '#b9844c' : '#a7713c');
  }
}

/** All of the grid that never changes: frame, water, islands and bridges. */
export function paintTray(context: Context, layout: GridLayout): void {
  paintFrame(context, layout);
  paintWater(context, layout);
  for (const { territories } of regions) {
    const island = layout.islandOf(territories);
    fill(context, shapeOf(layout, island, 0.26), '#8d7850');
    fill(context, shapeOf(layout, island, 0.26, SHORE / 2), '#ad976a');
    fill(context, shapeOf(layout, island, 0.26, SHORE), '#eadcb6');
  }
  for (const [at, others] of neighbours.entries())
    for (const other of others) paintBridge(context, layout, at, other);
}
