export type Pair = [number, number];

const [WEST, NORTH] = [-182, 132];
/** Map units in a degree at the equator. */
const SCALE = 5;

export function pairsOf(flat: readonly number[]): Pair[] {
  return Array.from({ length: flat.length / 2 }, (_, at) => [flat[2 * at], flat[2 * at + 1]]);
}

/** Like Miller's projection, but a little kinder to the far north. */
function heightOf(latitude: number): number {
  const squeeze = 0.74;
  return (Math.log(Math.tan(Math.PI / 4 + (squeeze * latitude * Math.PI) / 360)) * 180) / Math.PI / squeeze;
}

/** Longitude and latitude to map units. A lens enlarges Europe, so that its territories have room for troops. */
export function project([longitude, latitude]: Pair): Pair {
  const lens = [10, heightOf(51)];
  const [x, y] = [longitude - lens[0], heightOf(latitude) - lens[1]];
  const swell = 1 + 0.95 * Math.exp(-(x * x + y * y) / 31 ** 2);
  return [SCALE * (lens[0] + x * swell - WEST), SCALE * (NORTH - (lens[1] + y * swell) * 1.2)];
}

function subdivide(ring: readonly Pair[]): Pair[] {
  const rounded = (degrees: number): number => Math.round(degrees * 1000) / 1000;
  return ring.flatMap(([x0, y0], at) => {
    const [x1, y1] = ring[(at + 1) % ring.length];
    const steps = Math.ceil(Math.hypot(x1 - x0, y1 - y0) / 0.8);
    return Array.from(
      { length: steps },
      (_, step): Pair => [
        rounded((x0 * (steps - step) + x1 * step) / steps),
        rounded((y0 * (steps - step) + y1 * step) / steps),
      ],
    );
  });
}

/** Splits a ring's edges, and moves each point by up to `degrees`, the same way in every ring that has it. */
export function roughen(ring: readonly Pair[], degrees: number): Pair[] {
  return subdivide(ring).map(([x, y]) => [
    x + degrees * (0.62 * Math.sin(0.9 * y) + 0.38 * Math.sin(2.3 * y + x)),
    y + degrees * (0.27 * Math.sin(0.5 * x) + 0.18 * Math.sin(1.3 * x + y)),
  ]);
}
