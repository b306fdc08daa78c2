import { Sprite, type Texture } from 'pixi.js';
import { easeOut, type Point, type Stage, type Twin } from '../../../src/view/index.ts';
import { LOOKS } from '../looks.ts';
import { MAPS } from '../maps.ts';
import type { Board } from '../state.ts';
import { type Arrow, labelReach, onTheWay, paintArrow, placeLabels } from './arrows.ts';
import type { Chart, Marks } from './chart.ts';
import { GLOW, NIGHT, PAPER, PieceArt } from './piece-art.ts';

/** Troops between two territories. */
export interface Column extends Pick<Arrow, 'seat' | 'from' | 'to'> {
  readonly troops: number;
  readonly progress: number;
  /** From 0 to 1 in each blow of a battle. */
  readonly blow?: number;
}

/** All that is on the map at one moment. Lists are by territory. */
export interface Picture {
  readonly board: Board;
  readonly arrows: readonly Arrow[];
  readonly marks?: Marks;
  readonly ghosts?: readonly number[];
  /** Troops that are only planned, and counted in `board` already. */
  readonly planned?: readonly number[];
  /** A word over a territory, such as the odds of attacking it. */
  readonly notes?: readonly (string | undefined)[];
  readonly pointed?: number;
  readonly column?: Column;
  /** Troops that have just arrived, and how far their number has floated up. */
  readonly arrivals?: {
    readonly troops: readonly number[];
    readonly progress: number;
    readonly wereHidden: boolean;
  };
}

/** Draws a picture, at most once a frame. The land is painted again only when it has changed. */
export class Tableau {
  private picture: Picture | undefined;
  private art!: PieceArt;
  private painted = '';
  private labelPlaces: readonly Point[] = [];
  private stamped = 0;

  constructor(
    private readonly stage: Stage,
    private readonly chart: Chart,
    private readonly twin: Twin,
    private readonly map: Board['map'],
    font: string,
  ) {
    stage.root.onRender = (): void => this.render();
    stage.onLayout((size) => {
      chart.layOut(size, stage.resolution);
      this.art = new PieceArt(stage, chart.pieces, font);
      for (const sprite of stage.root.removeChildren()) sprite.destroy();
      this.follow();
    });
  }

  draw(picture: Picture): void {
    this.picture = picture;
    this.stage.redraw();
  }

  /** Call it when the chart has moved. */
  follow(): void {
    for (const at of MAPS[this.map].names.keys()) this.twin.place(String(at), this.chart.target(at));
    this.painted = '';
    this.stage.redraw();
  }

  /** The place in the picture's list of the arrow whose label is at a point. */
  arrowAt({ x, y }: Point): number | undefined {
    const index = this.picture?.arrows.findLastIndex((arrow, rank) => {
      const [place, reach] = [this.labelPlaces[rank], labelReach(arrow)];
      return (
        arrow.label && place && Math.abs(place.x - x) < reach.x + 3 && Math.abs(place.y - y) < reach.y + 3
      );
    });
    return index === -1 ? undefined : index;
  }

  private render(): void {
    const { picture, chart, stage } = this;
    if (!picture) return;
    const { board, arrows, marks = new Map() } = picture;
    const land = JSON.stringify([board.territories.map(({ owner }) => owner), arrows, [...marks]]);
    if (land !== this.painted) {
      this.painted = land;
      this.labelPlaces = placeLabels(chart, arrows, MAPS[this.map].size, stage.size.width);
      stage.paintBackdrop((context) => {
        chart.paint(context, board, marks);
        for (const arrow of arrows) paintArrow(context, chart, arrow);
      });
    }
    this.stamped = 0;
    if (picture.column) this.stampSpark(picture.column);
    for (const at of MAPS[this.map].names.keys()) this.stampArmy(picture, at);
    if (picture.column) this.stampColumn(picture.column);
    this.stampLabels(picture);
    for (const [index, sprite] of stage.root.children.entries()) sprite.visible = index < this.stamped;
  }

  private stampArmy({ board, ghosts }: Picture, at: number): void {
    const { owner, troops } = board.territories[at];
    const { x, y, radius } = this.chart.camp(at);
    const scale = radius / this.chart.pieces.radius;
    if (troops > 0) this.stamp(this.art.army(owner, troops), { x, y }, scale);
    if (ghosts?.[at])
      this.stamp(
        this.art.ghost(owner, ghosts[at]),
        { x: x + 1.35 * radius, y: y + 0.25 * radius },
        (radius > 17 ? 0.7 : 0.85) * scale,
      );
  }

  private stampColumn({ seat, from, to, troops, progress, blow }: Column): void {
    const goal = this.chart.camp(to);
    const { x, y } = onTheWay(this.chart, from, to, progress);
    const scale = goal.radius / this.chart.pieces.radius;
    const lunge = 0.2 * Math.sin(Math.PI * (blow ?? 0));
    const lift = 0.35 * goal.radius * Math.sin(Math.PI * progress);
    const place = { x: x + lunge * (goal.x - x), y: y + lunge * (goal.y - y) - lift };
    if (troops > 0) this.stamp(this.art.army(seat, troops), place, 0.92 * scale);
  }

  /** Beneath the pieces, so that their numbers can be read as they fall. */
  private stampSpark({ to, blow }: Column): void {
    if (blow === undefined) return;
    const { x, y, radius } = this.chart.camp(to);
    const scale = (radius / this.chart.pieces.radius) * (1.2 + 0.8 * blow);
    this.stamp(this.art.spark(), { x, y: y - 0.2 * radius }, scale, 1 - blow ** 3);
  }

  private stampLabels({ board, arrows, planned, notes, arrivals, pointed }: Picture): void {
    const { chart, art } = this;
    const size = chart.camp(0).radius > 17 ? 13 : 11;
    const above = (at: number, aside = 0, rise = 0): Point => {
      const { x, y, radius } = chart.camp(at);
      return {
        x: x + aside * radius,
        y: y - radius * (0.85 + art.heightOf(board.territories[at].troops)) - rise,
      };
    };
    for (const [at, { owner }] of board.territories.entries()) {
      if (planned?.[at]) this.stamp(art.label(`+${planned[at]}`, GLOW, size), above(at, -0.95, 3));
      if (!arrivals?.troops[at]) continue;
      const { troops, progress, wereHidden } = arrivals;
      const texture = wereHidden
        ? art.label(`+${troops[at]} from hiding`, NIGHT, size)
        : art.label(`+${troops[at]}`, LOOKS[owner], size + 2);
      this.stamp(texture, above(at, 0, 4 + 14 * easeOut(progress)), 1, 1 - progress ** 6);
    }
    for (const [rank, arrow] of arrows.entries()) {
      if (!arrow.label) continue;
      const tone = arrow.tone === 'chosen' ? GLOW : PAPER;
      this.stamp(art.label(arrow.label, tone, size, `${arrow.number ?? ''}`), this.labelPlaces[rank]);
    }
    for (const [at, note] of notes?.entries() ?? [])
      if (note) this.stamp(art.label(note, NIGHT, size), above(at, 0, 8));
    const caption = pointed !== undefined && chart.caption(pointed);
    if (!caption) return;
    const { x, y, radius } = chart.camp(pointed);
    const margin = 3.2 * caption.length;
    const inView = Math.max(margin, Math.min(this.stage.size.width - margin, x));
    this.stamp(art.label(caption, NIGHT, 12), { x: inView, y: y + radius + 14 });
  }

  private stamp(texture: Texture, { x, y }: Point, scale = 1, alpha = 1): void {
    const { root, resolution } = this.stage;
    const sprite =
      (root.children[this.stamped++] as Sprite | undefined) ?? root.addChild(new Sprite({ anchor: 0.5 }));
    sprite.texture = texture;
    sprite.alpha = alpha;
    sprite.scale.set(scale);
    // With its corner on a device pixel, text stays sharp.
    const snap = (middle: number, half: number): number =>
      Math.round((middle - half) * resolution) / resolution + half;
    sprite.position.set(snap(x, sprite.width / 2), snap(y, sprite.height / 2));
  }
}
