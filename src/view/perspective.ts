import type { Size } from './stage.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A point on screen, with the pixels that one unit of the board measures there. */
export interface Projected extends Point {
  readonly scale: number;
}

/** A rectangle on the table: x runs right, and y towards the player. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export function areaAround({ x, y }: Point, halfWidth: number, halfDepth = halfWidth): Area {
  return { left: x - halfWidth, top: y - halfDepth, right: x + halfWidth, bottom: y + halfDepth };
}

export function widen({ left, top, right, bottom }: Area, by: number): Area {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** The area's outline, clockwise from its far left corner. */
export function outlineOf({ left, top, right, bottom }: Area, radius = 0): Point[] {
  const steps = radius > 0 ? 6 : 1;
  const pivots = [
    [left + radius, top + radius],
    [right - radius, top + radius],
    [right - radius, bottom - radius],
    [left + radius, bottom - radius],
  ];
  return pivots.flatMap(([x, y], corner) =>
    Array.from({ length: steps }, (_, step) => {
      const angle = (Math.PI / 2) * (corner + 2 + step / 5);
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    }),
  );
}

export interface Shot {
  /** Radians from straight above. */
  readonly tilt: number;
  /** What must be in view: an area of the table, from height `floor` to `ceiling`. */
  readonly area: Area;
  readonly floor: number;
  readonly ceiling: number;
  /** The camera's distance in board units. Nearer gives stronger perspective. */
  readonly distance: number;
}

/** A camera that looks down on a table at a slant, and fits a shot to the screen. Heights run upwards. */
export class Perspective {
  readonly cos: number;
  readonly sin: number;
  /** The largest `scale` in view: bake sprites at this size, and they only ever shrink. */
  readonly nearScale: number;
  private unit = 1;
  private origin: Point = { x: 0, y: 0 };

  constructor(
    size: Size,
    private readonly shot: Shot,
  ) {
    this.cos = Math.cos(shot.tilt);
    this.sin = Math.sin(shot.tilt);
    const corners = [shot.floor, shot.ceiling].flatMap((height) =>
      this.outline(outlineOf(shot.area), height),
    );
    const { left, top, right, bottom } = boundsOf(corners);
    this.unit = Math.min(size.width / (right - left), size.height / (bottom - top));
    this.origin = {
      x: (size.width - this.unit * (left + right)) / 2,
      y: (size.height - this.unit * (top + bottom)) / 2,
    };
    this.nearScale = this.project({ x: 0, y: shot.area.bottom }).scale;
  }

  project(point: Point, height = 0): Projected {
    const { area, distance } = this.shot;
    const x = point.x - (area.left + area.right) / 2;
    const y = point.y - (area.top + area.bottom) / 2;
    const scale = (this.unit * distance) / (distance - y * this.sin - height * this.cos);
    return {
      x: this.origin.x + x * scale,
      y: this.origin.y + (y * this.cos - height * this.sin) * scale,
      scale,
    };
  }

  outline(points: readonly Point[], height = 0): Point[] {
    return points.map((point) => this.project(point, height));
  }
}

export function boundsOf(points: readonly Point[]): Area {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
