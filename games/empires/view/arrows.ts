import { fill, lerp, type Point, pathOf, stroke } from '../../../src/view/index.ts';
import { LOOKS } from '../looks.ts';
import type { Chart, Leg } from './chart.ts';

export interface Arrow {
  readonly seat: number;
  readonly from: number;
  readonly to: number;
  readonly tone: 'plain' | 'chosen' | 'faint';
  readonly label?: string;
  /** Its place among its seat's marches, from 1. It stands before the label. */
  readonly number?: number;
}

const lengthOf = ([from, to]: Leg): number => Math.hypot(to.x - from.x, to.y - from.y);

/** A point of a leg, and `aside` pixels off it. A leg bows to one side, so that opposite marches both show. */
function along(leg: Leg, radius: number, progress: number, aside = 0): Point {
  const [from, to] = leg;
  const length = Math.max(1, lengthOf(leg));
  const bow = 0.1 * length + 0.22 * radius;
  const slope = (4 * bow * (1 - 2 * progress)) / length;
  const offset = 4 * bow * progress * (1 - progress) + aside / Math.hypot(1, slope);
  const share = progress - (aside * slope) / Math.hypot(1, slope) / length;
  return {
    x: lerp(from.x, to.x, share) + (offset * (to.y - from.y)) / length,
    y: lerp(from.y, to.y, share) - (offset * (to.x - from.x)) / length,
  };
}

/** Where a column is, from 0 at its source to 1 at its goal. */
export function onTheWay(chart: Chart, from: number, to: number, progress: number): Point {
  const legs = chart.legs(from, to);
  const leg = Math.min(legs.length - 1, Math.floor(progress * legs.length));
  return along(legs[leg], chart.camp(from).radius, progress * legs.length - leg);
}

/** How far along a column stands when it is just short of its goal. */
export function gatesOf(chart: Chart, from: number, to: number): number {
  const legs = chart.legs(from, to);
  return Math.max(0.1, 1 - (2.1 * chart.camp(to).radius) / lengthOf(legs[legs.length - 1]) / legs.length);
}

/** Half the width and height of an arrow's number and label. */
export function labelReach({ label = '' }: Arrow): Point {
  return { x: 13 + 2.9 * label.length, y: 9 };
}

/** For each arrow, the place beside it where its label stays in view and covers least of the pieces and other labels. */
export function placeLabels(
  chart: Chart,
  arrows: readonly Arrow[],
  territories: number,
  width: number,
): Point[] {
  const obstacles = Array.from({ length: territories }, (_, at) => {
    const { x, y, radius } = chart.camp(at);
    return { at: { x, y: y - 0.3 * radius }, reach: { x: 1.15 * radius, y: 1.3 * radius } };
  });
  return arrows.map((arrow) => {
    const [leg] = chart.legs(arrow.from, arrow.to);
    const { radius } = chart.camp(arrow.from);
    const reach = labelReach(arrow);
    const upright = Math.abs(leg[1].y - leg[0].y) / Math.max(1, lengthOf(leg));
    const gap = 3 + 0.2 * radius + lerp(reach.y, reach.x, upright);
    const overhang = ({ x }: Point): number => 3 * reach.y * Math.max(0, reach.x - x, x + reach.x - width);
    const covered = (place: Point): number =>
      obstacles.reduce((area, other) => {
        const [wide, high] = (['x', 'y'] as const).map((axis) =>
          Math.max(0, reach[axis] + other.reach[axis] - Math.abs(place[axis] - other.at[axis])),
        );
        return area + wide * high;
      }, overhang(place));
    const places = [gap, -gap, gap + reach.y, -gap - reach.y].flatMap((aside) =>
      [0.5, 0.3, 0.7].map((progress) => along(leg, radius, progress, aside)),
    );
    const at = places.reduce((best, place) => (covered(place) < covered(best) ? place : best));
    if (arrow.label) obstacles.push({ at, reach });
    return at;
  });
}

function outlineOf(leg: Leg, radius: number): Path2D {
  const length = lengthOf(leg);
  const [start, tip] = [Math.min(0.3, (0.5 * radius) / length), Math.max(0.6, 1 - (0.98 * radius) / length)];
  const width = 2 + 0.14 * radius;
  const neck = Math.max((start + tip) / 2, tip - (3.1 * width) / length);
  const flank = (side: number): Point[] => [
    ...Array.from({ length: 9 }, (_, step) =>
      along(leg, radius, lerp(start, neck, step / 8), side * width * lerp(0.55, 0.9, step / 8)),
    ),
    along(leg, radius, neck - (0.4 * width) / length, 2.2 * side * width),
  ];
  return pathOf([...flank(1), along(leg, radius, tip), ...flank(-1).reverse()]);
}

export function paintArrow(
  context: CanvasRenderingContext2D,
  chart: Chart,
  { seat, from, to, tone }: Arrow,
): void {
  context.globalAlpha = tone === 'faint' ? 0.62 : 1;
  for (const leg of chart.legs(from, to)) {
    const outline = outlineOf(leg, chart.camp(to).radius);
    stroke(context, outline, '#1c130a80', tone === 'chosen' ? 7 : 4.6);
    stroke(context, outline, tone === 'chosen' ? '#ffe28a' : '#fff', tone === 'chosen' ? 5 : 2.8);
    fill(context, outline, LOOKS[seat].colour);
  }
  context.globalAlpha = 1;
}
