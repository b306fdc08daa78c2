import {
  ellipse,
  fill,
  linear,
  outlineOf,
  type Point,
  paintFlat,
  paintText,
  pathOf,
  type Size,
  stroke,
  widen,
} from '../../../src/view/index.ts';
import { LOOKS } from '../looks.ts';
import { MAPS } from '../maps.ts';
import { type Board, NEUTRAL } from '../state.ts';
import type { Chart, Leg, Marks, PieceStyle } from './chart.ts';
import { GridLayout, SHORE, TOP } from './grid-layout.ts';
import { holderOf, paintLand, paintMark, sheetOf } from './land.ts';
import { paintTray } from './tray.ts';

const PIECE = 0.42;
/** The tray has no fine detail, and would take too long to paint at a phone's full resolution. */
const FINEST_TRAY = 2;
const { names, regions } = MAPS.grid;

export class GridChart implements Chart {
  pieces!: PieceStyle;
  private layout!: GridLayout;
  private tray!: ImageBitmap;
  private resolution = 1;

  layOut(size: Size, resolution: number): void {
    const layout = new GridLayout(size);
    [this.layout, this.resolution] = [layout, resolution];
    this.pieces = { radius: PIECE * layout.view.nearScale, squash: layout.isNarrow ? 0.9 : 0.82, layers: 6 };
    this.tray = sheetOf(size.width, size.height, Math.min(FINEST_TRAY, resolution), (context) =>
      paintTray(context, layout),
    );
  }

  camp(at: number): Point & { radius: number } {
    const centre = this.layout.centreOf(at);
    const { x, y, scale } = this.layout.view.project({ x: centre.x, y: centre.y + 0.12 }, TOP);
    return { x, y, radius: PIECE * scale };
  }

  target(at: number): Point[] {
    return this.layout.view.outline(outlineOf(this.layout.tileOf(at), 0.16), TOP);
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
    const { view, size } = this.layout;
    context.drawImage(this.tray, 0, 0, size.width, size.height);
    for (const [at, name] of names.entries()) {
      const { owner } = board.territories[at];
      const { left, top, right, bottom } = this.layout.tileOf(at);
      const face = pathOf(this.target(at));
      fill(
        context,
        pathOf(view.outline(outlineOf(widen(this.layout.tileOf(at), 0.02), 0.18), SHORE)),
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
      const middle = this.layout.islandOf(region.territories);
      const at = { x: (middle.left + middle.right) / 2, y: (middle.top + middle.bottom) / 2 };
      paintFlat(context, view, at, TOP + 0.06, () => {
        fill(context, ellipse(0, 0.08, 0.33), deep);
        fill(context, ellipse(0, 0, 0.33), colour);
        stroke(context, ellipse(0, 0, 0.31), '#c9a04e', 0.05);
        paintText(context, `+${region.bonus}`, { x: 0, y: 0 }, 0.29, ink);
      });
    }
  }
}
