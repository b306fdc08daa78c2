import { ellipse, fill, pathOf, radial, type Size, stroke } from '../../../src/view/index.ts';
import { MAPS } from '../maps.ts';
import { sheetOf } from './land.ts';

export const WORLD: Size = { width: 1910, height: 1050 };
export const DEEP_SEA = '#14405a';
/** By region: the tint of its coastal water, and of its name. */
export const TINTS = ['#ffd98a', '#ff9f8e', '#ffc070', '#a9c8ff', '#9fe8b0', '#e0aaff'];

/** The sea has no sharp detail, so it is painted once, small, and stretched. */
export function bakeSea(lands: readonly Path2D[]): ImageBitmap {
  return sheetOf(WORLD.width, WORLD.height, 0.3, (context) => {
    context.fillStyle = DEEP_SEA;
    context.fillRect(0, 0, WORLD.width, WORLD.height);
    context.save();
    context.scale(WORLD.width / 2, WORLD.height / 2);
    fill(
      context,
      ellipse(1, 1, 1),
      radial(context, { x: 1, y: 1 }, 1, ['#2b7d94', '#25708a', '#1c5973', DEEP_SEA]),
    );
    context.restore();
    for (const [index, { territories }] of MAPS.world.regions.entries()) {
      const coast = new Path2D();
      for (const at of territories) coast.addPath(lands[at]);
      for (const [colour, blur] of [
        ['#63d3d6a0', 13],
        [`${TINTS[index]}c0`, 4],
      ] as const) {
        context.shadowColor = colour;
        context.shadowBlur = blur;
        fill(context, coast, '#2b7d94');
      }
    }
  });
}

/** Lines of latitude and longitude, and a compass rose. `pixel` is the size of a pixel in map units. */
export function paintBearings(context: CanvasRenderingContext2D, pixel: number): void {
  context.fillStyle = '#ffffff12';
  for (let x = -440; x < WORLD.width + 500; x += 150) context.fillRect(x, -2000, pixel, 5000);
  for (let y = -840; y < WORLD.height + 1000; y += 150) context.fillRect(-2000, y, 6000, pixel);
  context.save();
  context.translate(160, 810);
  for (const radius of [52, 60]) stroke(context, ellipse(0, 0, radius), '#f3e3b866', pixel);
  for (const point of [1, 3, 5, 7, 0, 2, 4, 6]) {
    const length = point % 2 === 0 ? 86 : 50;
    context.save();
    context.rotate((point * Math.PI) / 4);
    for (const side of [-1, 1]) {
      const half = pathOf([
        { x: 0, y: 0 },
        { x: 12 * side, y: -12 },
        { x: 0, y: -length },
      ]);
      fill(context, half, side < 0 ? '#d9d2b2' : '#6f939b');
    }
    context.restore();
  }
  context.restore();
}
