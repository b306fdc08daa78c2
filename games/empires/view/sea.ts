import { ellipse, fill, pathOf, radial, type Size, stroke } from '../../../src/view/index.ts';
import { TINTS } from '../looks.ts';
import { sheetOf } from './land.ts';

export const WORLD: Size = { width: 1910, height: 1050 };
export const DEEP_SEA = '#14405a';

/** The sea has no sharp detail, so it is painted once, small, and stretched. `coasts` are by region. */
export function bakeSea(coasts: readonly Path2D[]): ImageBitmap {
  return sheetOf(WORLD.width, WORLD.height, 0.6, (context) => {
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
    context.shadowColor = '#63d3d6a0';
    context.shadowBlur = 26;
    for (const coast of coasts) fill(context, coast, '#2b7d94');
    context.shadowBlur = 0;
    // The bands lie where the cliffs end.
    context.translate(0, 2.5);
    for (const [index, coast] of coasts.entries()) stroke(context, coast, TINTS[index], 19);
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
