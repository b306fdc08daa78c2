import type { Point, Size } from '../../../src/view/index.ts';
import type { Board } from '../state.ts';

export type Mark = 'chosen' | 'target' | 'pointed';
export type Marks = ReadonlyMap<number, Mark>;
export type Leg = readonly [from: Point, to: Point];

/** How a chart wants its pieces drawn. */
export interface PieceStyle {
  /** In pixels: the largest radius that any piece has in this layout. */
  readonly radius: number;
  /** 1 from straight above, and less at a slant. */
  readonly squash: number;
  /** The most layers in a stack. */
  readonly layers: number;
}

/** One of the maps, as it lies on the screen. All points are in the stage's pixels. */
export interface Chart {
  readonly pieces: PieceStyle;
  layOut(size: Size, resolution: number): void;
  /** Where a territory's troops stand, and their radius there. */
  camp(at: number): Point & { readonly radius: number };
  /** The outline of a territory's button. */
  target(at: number): Point[];
  /** The territory at a point that no button covers. */
  landAt(point: Point): number | undefined;
  /** The way of a march: in two legs if it leaves by one edge of the map and comes back by the other. */
  legs(from: number, to: number): Leg[];
  /** A territory's name and region, if the chart itself doesn't show them. */
  caption(at: number): string | undefined;
  paint(context: CanvasRenderingContext2D, board: Board, marks: Marks): void;
}
