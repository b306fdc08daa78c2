import type { Point, Size } from '../../../src/view/index.ts';

/** Pixels in a unit of the map, at the closest. */
const CLOSEST = 1.8;
const SMALLEST_PLAYABLE = 0.3;

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** Pans and zooms over a flat map, and never loses sight of it. */
export class Camera {
  scale = 1;
  /** The point of the map in the middle of the screen. */
  centre: Point;
  private screen: Size = { width: 1, height: 1 };
  private isUntouched = true;

  constructor(
    private readonly map: Size,
    private readonly onChange: () => void,
  ) {
    this.centre = { x: map.width / 2, y: map.height / 2 };
  }

  resize(screen: Size): void {
    this.screen = screen;
    const covering = Math.max(screen.width / this.map.width, screen.height / this.map.height);
    // On a small screen the whole map is too small to play on, so it starts out filling the screen.
    const opening = this.farthest < SMALLEST_PLAYABLE ? Math.max(covering, SMALLEST_PLAYABLE) : this.farthest;
    this.look(this.centre, this.isUntouched ? opening : this.scale);
  }

  reset(): void {
    this.isUntouched = true;
    this.resize(this.screen);
    this.look({ x: this.map.width / 2, y: this.map.height / 2 }, this.scale);
  }

  toScreen({ x, y }: Point): Point {
    const { centre, scale, screen } = this;
    return { x: screen.width / 2 + (x - centre.x) * scale, y: screen.height / 2 + (y - centre.y) * scale };
  }

  toMap({ x, y }: Point): Point {
    const { centre, scale, screen } = this;
    return { x: centre.x + (x - screen.width / 2) / scale, y: centre.y + (y - screen.height / 2) / scale };
  }

  /** Moves the map by so many pixels. */
  pan(x: number, y: number): void {
    this.look({ x: this.centre.x - x / this.scale, y: this.centre.y - y / this.scale }, this.scale);
  }

  /** Keeps the map still under `pivot`, a point on the screen. */
  zoom(factor: number, pivot?: Point): void {
    const scale = clamp(this.scale * factor, this.farthest, Math.max(CLOSEST, this.farthest));
    const { x, y } = pivot ? this.toMap(pivot) : this.centre;
    const shrink = this.scale / scale;
    this.isUntouched = false;
    this.look({ x: x + (this.centre.x - x) * shrink, y: y + (this.centre.y - y) * shrink }, scale);
  }

  /** The least pan that brings a point on the screen well into view. */
  panTowards({ x, y }: Point): Point {
    const { width, height } = this.screen;
    const margin = Math.min(90, width / 4, height / 4);
    const { centre, scale } = this;
    const beyond = (value: number, length: number): number =>
      (value - clamp(value, margin, length - margin)) / scale;
    const goal = this.confine({ x: centre.x + beyond(x, width), y: centre.y + beyond(y, height) }, scale);
    return { x: (centre.x - goal.x) * scale, y: (centre.y - goal.y) * scale };
  }

  private get farthest(): number {
    return Math.min(this.screen.width / this.map.width, this.screen.height / this.map.height);
  }

  /** The nearest centre from which the map's edges don't come further in than they must. */
  private confine({ x, y }: Point, scale: number): Point {
    const within = (value: number, map: number, screen: number): number => {
      const half = Math.min(map, screen / scale) / 2;
      return clamp(value, half, map - half);
    };
    return {
      x: within(x, this.map.width, this.screen.width),
      y: within(y, this.map.height, this.screen.height),
    };
  }

  private look(centre: Point, wanted: number): void {
    const scale = Math.max(wanted, this.farthest);
    const { x, y } = this.confine(centre, scale);
    if (scale === this.scale && x === this.centre.x && y === this.centre.y) return;
    this.scale = scale;
    this.centre = { x, y };
    this.onChange();
  }
}
