import {
  type Area,
  areaAround,
  lerp,
  Perspective,
  type Point,
  type Size,
  widen,
} from '../../../src/view/index.ts';

/** Where everything stands on the table. A unit is a square's length, and heights count from the lid. */
export interface Layout {
  readonly view: Perspective;
  /** On a tall screen the box stands lengthwise, with the sticks beside it. */
  readonly isUpright: boolean;
  /** The width of a row. */
  readonly pitch: number;
  readonly field: Area;
  readonly lid: Area;
  readonly floor: number;
  /** The height of the mat and the trays. */
  readonly shelf: number;
  readonly mat: Area;
  readonly trays: readonly Area[];
  readonly sticks: Point;
  readonly caption: Point;
  readonly pass: Point;
}

export function layoutFor(size: Size): Layout {
  const isUpright = size.height > size.width;
  const plan = isUpright ? UPRIGHT : lying(size);
  const field = plan.field;
  const { shot, rim, floor } = plan;
  const view = new Perspective(size, { ...shot, floor, ceiling: 0 });
  return { ...plan, view, isUpright, lid: widen(field, rim), shelf: floor + 0.1 };
}

/** The box spans the screen's width, and its rows are as deep as the height allows. */
function lying({ width, height }: Size): typeof UPRIGHT {
  const pitch = Math.max(1.15, Math.min(1.9, (height / width) * 4.4 - 1.45));
  const depth = 1.5 * pitch;
  return {
    pitch,
    rim: 0.3,
    floor: -0.8,
    field: areaAround({ x: 0, y: 0 }, 5, depth),
    mat: areaAround({ x: 0, y: depth + 2.2 }, 1.6, 1.45),
    trays: [-3.45, 3.45].map((x) => areaAround({ x, y: depth + 1.7 }, 1.55, 0.95)),
    sticks: { x: 0, y: depth + 1.8 },
    caption: { x: 0, y: depth + 3.15 },
    pass: { x: 3.45, y: depth + 3.3 },
    shot: {
      tilt: 0.66,
      distance: 44,
      area: { left: -5.3, right: 5.3, top: -depth - 0.6, bottom: depth + 3.95 },
    },
  };
}

const UPRIGHT = {
  pitch: 1.36,
  rim: 0.2,
  floor: -0.9,
  field: areaAround({ x: 0, y: 0 }, 2.04, 5),
  mat: areaAround({ x: 3.75, y: -0.4 }, 1.25, 1.85),
  trays: [4.1, -4.2].map((y) => areaAround({ x: 3.75, y }, 1.25, 1.1)),
  sticks: { x: 3.75, y: -1 },
  caption: { x: 3.75, y: 0.7 },
  pass: { x: 3.75, y: 2.25 },
  shot: { tilt: 0.36, distance: 48, area: { left: -2.34, right: 5.14, top: -5.5, bottom: 5.45 } },
};

/** A point of the lid, by squares along the first row and by rows across, both from the middle. */
export function onLid({ isUpright, pitch }: Layout, along: number, across: number): Point {
  return isUpright ? { x: across * pitch, y: along } : { x: along, y: across * pitch };
}

/** The middle of a square on the S. Square 31 lies just past the end of the box. */
export function centreOf(layout: Layout, square: number): Point {
  const row = Math.min(2, Math.floor((square - 1) / 10));
  const along = square - 1 - 10 * row - 4.5;
  return onLid(layout, row === 1 ? -along : along, row - 1);
}

export function areaOf(layout: Layout, square: number): Area {
  const half = onLid(layout, 0.5, 0.5);
  return areaAround(centreOf(layout, square), half.x, half.y);
}

/** One of the five places in a seat's tray. */
export function slotOf(layout: Layout, seat: number, slot: number): Point {
  const { left, right, top } = layout.trays[seat];
  return { x: lerp(left + 0.34, right - 0.34, slot / 4), y: top + 0.72 };
}

export function between(from: Point, to: Point, progress: number): Point {
  return { x: lerp(from.x, to.x, progress), y: lerp(from.y, to.y, progress) };
}
