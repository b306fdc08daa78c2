import { ellipse, fill, type Point, type Size, stroke } from '../../../src/view/index.ts';
import { LOOKS, TINTS } from '../looks.ts';
import { MAPS } from '../maps.ts';
import { type Board, NEUTRAL } from '../state.ts';
import type { Camera } from './camera.ts';
import type { Chart, Leg, Marks, PieceStyle } from './chart.ts';
import { holderOf, paintLand, paintMark } from './land.ts';
import { bakeSea, DEEP_SEA, paintBearings, WORLD } from './sea.ts';
import outlines from './world.json' with { type: 'json' };

const { names, neighbours, regions } = MAPS.world;
const pointOf = ([x, y]: readonly number[]): Point => ({ x, y });
const landOf = (territories: readonly number[]): Path2D =>
  new Path2D(territories.map((at) => outlines.lands[at]).join(''));
const CAMPS = outlines.camps.map(pointOf);
const [SMALLEST_PIECE, LARGEST_PIECE] = [7, 18];
/** From this scale on, there is room for every territory's name. */
const NAMING_SCALE = 0.74;

/** A lane with two ports bows a little, and one with four points is a curve through straits. */
function laneOf(points: readonly Point[]): string {
  const [a, b] = points;
  const bow = { x: (a.x + b.x) / 2 + 0.12 * (b.y - a.y), y: (a.y + b.y) / 2 - 0.12 * Math.abs(b.x - a.x) };
  const rest = points.length === 2 ? [bow, b] : points.slice(1);
  return `M${a.x} ${a.y}${rest.length === 2 ? 'Q' : 'C'}${rest.map(({ x, y }) => `${x} ${y}`).join(' ')}`;
}

export class WorldChart implements Chart {
  readonly pieces: PieceStyle = { radius: LARGEST_PIECE, squash: 0.94, layers: 3 };
  private readonly lands = outlines.lands.map((path) => new Path2D(path));
  private readonly allLand = new Path2D(outlines.lands.join(''));
  private readonly frontiers = new Path2D(outlines.frontiers);
  private readonly lanes = new Path2D(outlines.lanes.map((lane) => laneOf(lane.map(pointOf))).join(''));
  private readonly sea = bakeSea(regions.map(({ territories }) => landOf(territories)));
  private readonly borderlands = regions.map(({ territories }) =>
    // Clipping costs by the area, so each region's inland is left out.
    landOf(territories.filter((at) => neighbours[at].some((next) => !territories.includes(next)))),
  );
  private readonly probe = new OffscreenCanvas(1, 1).getContext('2d');
  private size: Size = WORLD;
  private resolution = 1;

  constructor(
    private readonly camera: Camera,
    private readonly font: string,
  ) {}

  layOut(size: Size, resolution: number): void {
    [this.size, this.resolution] = [size, resolution];
    this.camera.resize(size);
  }

  camp(at: number): Point & { radius: number } {
    const radius = Math.min(LARGEST_PIECE, Math.max(SMALLEST_PIECE, 3.5 + 17 * this.camera.scale));
    return { ...this.camera.toScreen(CAMPS[at]), radius };
  }

  target(at: number): Point[] {
    const { x, y, radius } = this.camp(at);
    const reach = 1.45 * radius;
    return Array.from({ length: 16 }, (_, corner) => ({
      x: x + reach * Math.cos((corner * Math.PI) / 8),
      y: y - 1 + reach * Math.sin((corner * Math.PI) / 8),
    }));
  }

  landAt(point: Point): number | undefined {
    const { x, y } = this.camera.toMap(point);
    const at = this.lands.findIndex((land) => this.probe?.isPointInPath(land, x, y));
    return at < 0 ? undefined : at;
  }

  legs(from: number, to: number): Leg[] {
    const [start, end] = [this.camp(from), this.camp(to)];
    if (Math.abs(CAMPS[from].x - CAMPS[to].x) < WORLD.width / 2) return [[start, end]];
    const edge = (at: number): Point =>
      this.camera.toScreen({
        x: CAMPS[at].x < WORLD.width / 2 ? -10 : WORLD.width + 10,
        y: CAMPS[at].y + 40,
      });
    return [
      [start, edge(from)],
      [edge(to), end],
    ];
  }

  caption(at: number): string {
    return `${names[at]} · ${regions.find(({ territories }) => territories.includes(at))?.name}`;
  }

  paint(context: CanvasRenderingContext2D, board: Board, marks: Marks): void {
    const { scale } = this.camera;
    const origin = this.camera.toScreen({ x: 0, y: 0 });
    const pixel = 1 / scale;
    context.fillStyle = DEEP_SEA;
    context.fillRect(0, 0, this.size.width, this.size.height);
    context.save();
    context.transform(scale, 0, 0, scale, origin.x, origin.y);
    context.drawImage(this.sea, 0, 0, WORLD.width, WORLD.height);
    paintBearings(context, pixel);
    // The land is a raised plate: its cliff shows below each coast.
    context.save();
    context.translate(0, 3 + 1.2 * pixel);
    fill(context, this.allLand, '#132a33');
    context.restore();
    const pitch = (7 + 5 * scale) * this.resolution;
    for (const [at, land] of this.lands.entries())
      paintLand(context, land, board.territories[at].owner, pitch);
    stroke(context, this.allLand, '#2d241cc4', (scale < NAMING_SCALE ? 1 : 1.3) * pixel);
    this.paintFrontiers(context, pixel);
    this.paintLanes(context, pixel);
    for (const [at, mark] of marks) paintMark(context, this.lands[at], mark, pixel);
    context.restore();
    this.paintNames(context, board);
  }

  /** Where two regions meet on land, each one's band goes on along its own side. */
  private paintFrontiers(context: CanvasRenderingContext2D, pixel: number): void {
    const width = 6 + 5 * pixel;
    stroke(context, this.frontiers, '#2d241c', width + 2 * pixel);
    for (const [index, land] of this.borderlands.entries()) {
      context.save();
      context.clip(land);
      stroke(context, this.frontiers, TINTS[index], width);
      context.restore();
    }
    stroke(context, this.frontiers, '#2d241c', 1.6 * pixel);
  }

  private paintLanes(context: CanvasRenderingContext2D, pixel: number): void {
    context.setLineDash([2.5 * pixel, 4 * pixel]);
    stroke(context, this.lanes, '#fff6dc', 1.5 * pixel);
    context.setLineDash([]);
    for (const lane of outlines.lanes) {
      for (const [x, y] of [lane[0], lane[lane.length - 1]]) {
        fill(context, ellipse(x, y, 1.5 + 1.7 * pixel), '#2d241c');
        fill(context, ellipse(x, y, 1.5 + 0.8 * pixel), '#fff6dc');
      }
    }
  }

  private paintNames(context: CanvasRenderingContext2D, board: Board): void {
    const { scale } = this.camera;
    const size = Math.min(17, 5.5 + 13 * scale);
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (const [index, region] of regions.entries()) {
      const { x, y } = this.camera.toScreen(pointOf(outlines.regionLabels[index]));
      const holder = holderOf(board, region);
      context.font = `italic 600 ${size}px Georgia, serif`;
      context.fillStyle = TINTS[index];
      context.fillText(region.name, x, y - 0.7 * size);
      const plaque = new Path2D();
      plaque.roundRect(x - 1.2 * size, y + 0.05 * size, 2.4 * size, 1.4 * size, size);
      fill(context, plaque, holder === NEUTRAL ? '#0c2b3c99' : LOOKS[holder].colour);
      stroke(context, plaque, TINTS[index], 1);
      context.font = `700 ${0.95 * size}px ${this.font}`;
      context.fillStyle = holder === NEUTRAL ? TINTS[index] : LOOKS[holder].ink;
      context.fillText(`+${region.bonus}`, x, y + 0.8 * size);
    }
    if (scale < NAMING_SCALE) return;
    context.font = `650 ${Math.min(14, 7 + 4.5 * scale)}px ${this.font}`;
    context.fillStyle = '#2a211b';
    context.strokeStyle = '#fffaf0d9';
    context.lineWidth = 2.6;
    for (const [at, name] of names.entries()) {
      const { x, y, radius } = this.camp(at);
      context.strokeText(name, x, y + radius + 9);
      context.fillText(name, x, y + radius + 9);
    }
  }
}
