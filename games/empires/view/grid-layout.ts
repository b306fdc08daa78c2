// Four islands in a tray of water, one for each region. A tile is two units deep, and heights count from the water.
import { type Area, areaAround, Perspective, type Point, type Size, widen } from '../../../src/view/index.ts';

export const [FLOOR, SHORE, TOP] = [-0.42, 0.22, 0.36];
/** Half the width of the water between two islands. */
const STRAIT = 0.3;

/** Where the grid's parts lie on a screen of some size. A narrow one gets a slim rim, seen from higher up. */
export class GridLayout {
  readonly isNarrow: boolean;
  readonly water: Area;
  readonly frame: Area;
  readonly view: Perspective;
  /** Half a tile's width. */
  private readonly half: number;

  constructor(readonly size: Size) {
    const isNarrow = size.width < 1.15 * size.height;
    this.isNarrow = isNarrow;
    this.half = isNarrow ? 0.95 : 1.16;
    this.water = areaAround(
      { x: 0, y: 0 },
      4 * this.half + STRAIT + (isNarrow ? 0.24 : 0.42),
      4 + STRAIT + 0.4,
    );
    this.frame = widen(this.water, isNarrow ? 0.14 : 0.3);
    const { top, bottom } = this.frame;
    const area = { ...widen(this.frame, isNarrow ? 0.03 : 0.3), top: top - 0.05, bottom: bottom + 0.3 };
    const [tilt, distance] = isNarrow ? [0.4, 50] : [0.68, 30];
    this.view = new Perspective(size, { tilt, distance, area, floor: FLOOR, ceiling: 0 });
  }

  centreOf(at: number): Point {
    const [column, row] = [(at % 4) - 1.5, (at >> 2) - 1.5];
    return { x: 2 * this.half * column + STRAIT * Math.sign(column), y: 2 * row + STRAIT * Math.sign(row) };
  }

  tileOf(at: number): Area {
    return areaAround(this.centreOf(at), this.half - 0.05, 0.92);
  }

  islandOf(territories: readonly number[]): Area {
    const { right, bottom } = this.tileOf(territories[3]);
    return widen({ ...this.tileOf(territories[0]), right, bottom }, 0.12);
  }
}
