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
import { LOOKS } from '../looks.ts';
import { MAPS } from '../maps.ts';
import { type Board, NEUTRAL } from '../state.ts';
import type { Chart, Leg, Marks, PieceStyle } from './chart.ts';
import { holderOf, paintLand, paintMark, sheetOf } from './land.ts';

// Four islands in a tray of water, one for each region. A tile is two units deep, and heights count from the water.
const STRAIT = 0.3;
const [FLOOR, SHORE, TOP] = [-0.42, 0.22, 0.36];
const PIECE = 0.42;
const { names, neighbours, regions } = MAPS.grid;

export class GridChart implements Chart {
  pieces!: PieceStyle;
  private view!: Perspective;
  private tray!: OffscreenCanvas;
  private size!: Size;
  private resolution = 1;
  /** Half a tile's width. Tiles widen to fill a wide screen. */
  private half = 1;

  layOut(size: Size, resolution: number): void {
    const isNarrow = size.width < 1.15 * size.height;
    [this.size, this.resolution, this.half] = [size, resolution, isNarrow ? 0.95 : 1.16];
    const water = areaAround(
      { x: 0, y: 0 },
      4 * this.half + STRAIT + (isNarrow ? 0.2 : 0.42),
      4 + STRAIT + 0.4,
    );
    const frame = widen(water, isNarrow ? 0.14 : 0.3);
    const area = {
      ...widen(frame, isNarrow ? 0.03 : 0.3),
      top: frame.top - 0.05,
      bottom: frame.bottom + 0.3,
    };
    const [tilt, distance] = isNarrow ? [0.4, 50] : [0.68, 30];
    this.view = new Perspective(size, { tilt, distance, area, floor: FLOOR, ceiling: 0 });
    this.pieces = { radius: PIECE * this.view.nearScale, squash: isNarrow ? 0.9 : 0.82, layers: 6 };
    this.tray = sheetOf(size.width, size.height, resolution, (context) =>
      this.paintTray(context, frame, water),
    );
  }

  camp(at: number): Point & { radius: number } {
    const centre = this.centreOf(at);
    const { x, y, scale } = this.view.project({ x: centre.x, y: centre.y + 0.12 }, TOP);
    return { x, y, radius: PIECE * scale };
  }

  target(at: number): Point[] {
    return this.view.outline(outlineOf(this.tileOf(at), 0.16), TOP);
  }

  landAt(): undefined {
    return undefined;
  }

  legs(from: number, to: number): Leg[] {
    return [[this.camp(from), this.camp(to)]];
  }

  caption(): undefined {
    return undefined;
  }

  paint(context: CanvasRenderingContext2D, board: Board, marks: Marks): void {
    const { view } = this;
    context.drawImage(this.tray, 0, 0, this.size.width, this.size.height);
    for (const [at, name] of names.entries()) {
      const { owner } = board.territories[at];
      const { left, top, right, bottom } = this.tileOf(at);
      const face = pathOf(this.target(at));
      fill(
        context,
        pathOf(view.outline(outlineOf(widen(this.tileOf(at), 0.02), 0.18), SHORE)),
        LOOKS[owner].deep,
      );
      paintLand(context, face, owner, 0.3 * view.nearScale * this.resolution);
      const [far, near] = [
        view.project({ x: left, y: top }, TOP),
        view.project({ x: right, y: bottom }, TOP),
      ];
      fill(context, face, linear(context, far, near, ['#ffffff59', '#ffffff00', `${LOOKS[owner].colour}33`]));
      stroke(context, face, '#fff7', 1);
      const mark = marks.get(at);
      if (mark) paintMark(context, face, mark, 1);
      // The name goes in the corner farthest from the island's medallion.
      const corner = {
        x: at % 2 === 0 ? left + 0.3 : right - 0.3,
        y: at % 8 < 4 ? top + 0.25 : bottom - 0.23,
      };
      paintFlat(context, view, corner, TOP, () =>
        paintText(context, name, { x: 0, y: 0 }, 0.28, LOOKS[owner].deep),
      );
    }

    for (const region of regions) {
      const holder = holderOf(board, region);
      const { colour, deep, ink } =
        holder === NEUTRAL ? { colour: '#f7ecd0', deep: '#8a6c35', ink: '#5b4217' } : LOOKS[holder];
      const middle = this.islandOf(region.territories);
      const at = { x: (middle.left + middle.right) / 2, y: (middle.top + middle.bottom) / 2 };
      paintFlat(context, view, at, TOP + 0.06, () => {
        fill(context, ellipse(0, 0.08, 0.33), deep);
        fill(context, ellipse(0, 0, 0.33), colour);
        stroke(context, ellipse(0, 0, 0.31), '#c9a04e', 0.05);
        paintText(context, `+${region.bonus}`, { x: 0, y: 0 }, 0.29, ink);
      });
    }
  }

  private centreOf(at: number): Point {
    const [column, row] = [(at % 4) - 1.5, (at >> 2) - 1.5];
    return { x: 2 * this.half * column + STRAIT * Math.sign(column), y: 2 * row + STRAIT * Math.sign(row) };
  }

  private tileOf(at: number): Area {
    return areaAround(this.centreOf(at), this.half - 0.05, 0.92);
  }

  private islandOf(territories: readonly number[]): Area {
    const { right, bottom } = this.tileOf(territories[3]);
    return widen({ ...this.tileOf(territories[0]), right, bottom }, 0.12);
  }

  private paintTray(context: CanvasRenderingContext2D, frame: Area, water: Area): void {
    const { view } = this;
    const wood = { top: ['#a56b3a', '#87502a', '#6f3e1f'], side: ['#6b3d1e', '#542d14', '#38200e'] };
    const rim = paintSlab(context, view, { area: frame, radius: 0.4, floor: FLOOR, height: 0, ...wood });
    context.save();
    context.clip(rim);
    for (const top of [frame.top, water.bottom - 0.1])
      paintGrain(context, view, { ...frame, top, bottom: top + 0.4 }, 0);
    for (const left of [frame.left, water.right])
      paintGrain(context, view, { ...frame, left, right: left + 0.3 }, 0);
    context.restore();
    const pool = pathOf(view.outline(outlineOf(water, 0.24)));
    fill(
      context,
      pool,
      radial(context, view.project({ x: 0, y: 0 }), 7 * view.nearScale, ['#3b98a8', '#226c84', '#154a62']),
    );
    context.save();
    context.clip(pool);
    for (const { territories } of regions) {
      for (const ripple of [0.07, 0.15, 0.24]) {
        const shallows = view.outline(outlineOf(widen(this.islandOf(territories), ripple), 0.26 + ripple));
        fill(context, pathOf(shallows), '#c8fff424');
      }
    }
    stroke(context, pool, '#04182255', 0.2 * view.nearScale);
    context.restore();
    stroke(context, pool, '#d9b36c', Math.max(1, 0.025 * view.nearScale));
    const stone = { top: ['#efe2c0', '#d9c69a'], side: ['#b39c6e', '#7d6944'] };
    for (const { territories } of regions) {
      const island = paintSlab(context, view, {
        area: this.islandOf(territories),
        radius: 0.26,
        floor: 0,
        height: SHORE,
        ...stone,
      });
      paintSpeckle(context, island, 0.1);
    }
    for (const [at, others] of neighbours.entries())
      for (const other of others) this.paintBridge(context, at, other);
  }

  /** Where two neighbours lie on different islands. */
  private paintBridge(context: CanvasRenderingContext2D, at: number, other: number): void {
    const [a, b] = [this.centreOf(at), this.centreOf(other)];
    const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
    if (other < at || (x !== 0 && y !== 0)) return;
    for (let plank = -2; plank <= 2; plank++) {
      const area =
        x === 0
          ? areaAround({ x: 0.14 * plank, y }, 0.06, 0.3)
          : areaAround({ x, y: 0.14 * plank }, 0.3, 0.06);
      fill(context, pathOf(this.view.outline(outlineOf(widen(area, 0.02)), SHORE - 0.06)), '#3d2410');
      fill(
        context,
        pathOf(this.view.outline(outlineOf(area), SHORE + 0.02)),
        plank % 2 === 0 ? '#b9844c' : '#a7713c',
      );
    }
  }
}
