import { fill, stroke } from '../../../src/view/index.ts';
import { holdsAll } from '../holdings.ts';
import { LOOKS } from '../looks.ts';
import type { Region } from '../maps.ts';
import { type Board, NEUTRAL } from '../state.ts';
import type { Mark } from './chart.ts';

const WASHES: Readonly<Record<Mark, string>> = { chosen: '#fff6', target: '#fff3', pointed: '#fff4' };
const tiles = new Map<string, ImageBitmap>();

/** A picture to draw often. It is rendered now, not on top of the work of the frame that first shows it. */
export function sheetOf(
  width: number,
  height: number,
  scale: number,
  paint: (context: CanvasRenderingContext2D) => void,
): ImageBitmap {
  const sheet = new OffscreenCanvas(
    Math.max(1, Math.round(width * scale)),
    Math.max(1, Math.round(height * scale)),
  );
  // The two kinds of context differ only in members that painting doesn't use.
  const context = sheet.getContext('2d') as unknown as CanvasRenderingContext2D;
  context.scale(scale, scale);
  paint(context);
  return sheet.transferToImageBitmap();
}

/** Fills land with its owner's colour and pattern. `pitch` is the pattern's repeat, in device pixels. */
export function paintLand(
  context: CanvasRenderingContext2D,
  land: Path2D,
  owner: number,
  pitch: number,
): void {
  const look = LOOKS[owner];
  const side = Math.max(4, Math.round(pitch));
  const tile =
    tiles.get(`${owner}/${side}`) ??
    sheetOf(10, 10, side / 10, (cell) => {
      cell.fillStyle = look.land;
      cell.fillRect(0, 0, 10, 10);
      stroke(cell, new Path2D(look.pattern), `${look.colour}3d`, 1);
    });
  tiles.set(`${owner}/${side}`, tile);
  const pattern = context.createPattern(tile, 'repeat');
  // Pixel for pixel is sharp and fast, and the whole-pixel offset keeps the pattern on the land as it pans.
  const transform = context.getTransform();
  pattern?.setTransform(transform.inverse().translate(Math.round(transform.e), Math.round(transform.f)));
  fill(context, land, pattern ?? look.land);
}

/** `pixel` is the size of a pixel in the context's units. */
export function paintMark(context: CanvasRenderingContext2D, land: Path2D, mark: Mark, pixel: number): void {
  fill(context, land, WASHES[mark]);
  if (mark === 'chosen') stroke(context, land, '#2a1c08aa', 4.2 * pixel);
  stroke(context, land, mark === 'chosen' ? '#ffe28a' : '#fff', (mark === 'pointed' ? 1.5 : 2.4) * pixel);
}

/** The seat that holds all of a region; otherwise neutral. */
export function holderOf(board: Board, { territories }: Region): number {
  const { owner } = board.territories[territories[0]];
  return holdsAll(board, owner, territories) ? owner : NEUTRAL;
}
