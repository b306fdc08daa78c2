// Paths, gradients and text on a 2D canvas.
import type { Point } from './perspective.ts';

export type Context = CanvasRenderingContext2D;
type Fill = string | CanvasGradient | CanvasPattern;

export function pathOf(points: readonly Point[], closed = true): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

export function fill(context: Context, path: Path2D, style: Fill): void {
  context.fillStyle = style;
  context.fill(path);
}

export function stroke(context: Context, path: Path2D, style: Fill, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.lineJoin = 'round';
  context.lineCap = 'round';
  context.stroke(path);
}

export function ellipse(x: number, y: number, width: number, height = width): Path2D {
  const path = new Path2D();
  path.ellipse(x, y, Math.abs(width), Math.abs(height), 0, 0, 2 * Math.PI);
  return path;
}

function withStops(gradient: CanvasGradient, colours: readonly string[]): CanvasGradient {
  for (const [index, colour] of colours.entries())
    gradient.addColorStop(index / (colours.length - 1), colour);
  return gradient;
}

/** Evenly spaced colours along a line. */
export function linear(context: Context, from: Point, to: Point, colours: readonly string[]): CanvasGradient {
  return withStops(context.createLinearGradient(from.x, from.y, to.x, to.y), colours);
}

/** Evenly spaced colours from a centre outwards. */
export function radial(
  context: Context,
  at: Point,
  radius: number,
  colours: readonly string[],
): CanvasGradient {
  return withStops(context.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius), colours);
}

/** Centred text, `size` units high. */
export function paintText(context: Context, text: string, at: Point, size: number, colour: string): void {
  // Browsers round tiny fonts up, so the text is set large and scaled down.
  context.save();
  context.translate(at.x, at.y);
  context.scale(size / 40, size / 40);
  context.font = '600 40px system-ui, sans-serif';
  context.textAlign = 'center';
  context.fillStyle = colour;
  context.fillText(text, 0, 14);
  context.restore();
}
