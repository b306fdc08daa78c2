import { Container, Sprite, type Texture } from 'pixi.js';
import { seededRandom } from '../../../src/index.ts';
import { easeOut, fill, linear, paintText, type Stage, stroke } from '../../../src/view/index.ts';
import type { Layout } from './layout.ts';

type Face = 'marked' | 'plain' | 'veiled' | 'shadow';

const [WIDTH, LENGTH] = [0.3, 1.6];
const TUMBLE_MS = 620;
const FACES: Record<Face, string[]> = {
  marked: ['#cdb98c', '#fff8e4', '#f8eed2', '#f1e4c1', '#bba675'],
  plain: ['#1a0e07', '#5c3a22', '#3c2314', '#26150b', '#120904'],
  veiled: ['#252b5c', '#6570b8', '#47519a', '#343c7a', '#1d2250'],
  shadow: ['#1400000d', '#14000059', '#14000066', '#14000059', '#1400000d'],
};
const MARKS = new Path2D(
  [-0.12, 0, 0.12].map((y) => `M-.09 ${y + 0.04}L0 ${y - 0.05}L.09 ${y + 0.04}`).join(''),
);
const BANDS = new Path2D([-0.58, -0.5, 0.5, 0.58].map((y) => `M-.13 ${y}H.13`).join(''));

function paintStick(context: CanvasRenderingContext2D, face: Face): void {
  const body = new Path2D();
  body.roundRect(-WIDTH / 2, -LENGTH / 2, WIDTH, LENGTH, WIDTH / 2.2);
  fill(context, body, linear(context, { x: -WIDTH / 2, y: 0 }, { x: WIDTH / 2, y: 0 }, FACES[face]));
  if (face === 'marked') stroke(context, MARKS, '#b3391f', 0.04);
  if (face === 'marked') stroke(context, BANDS, '#1d5f9c', 0.035);
  if (face === 'veiled') paintText(context, '?', { x: 0, y: 0 }, 0.32, '#dfe3ff');
}

/** The four throwing sticks on their mat. */
export class Sticks extends Container {
  /** A bit for each marked side; undefined where the throw can't be seen. */
  fall: number | undefined = 0b0110;
  private readonly shadows = [0, 1, 2, 3].map(() => this.addChild(new Sprite({ anchor: 0.5 })));
  private readonly sticks = [0, 1, 2, 3].map(() => this.addChild(new Sprite({ anchor: 0.5 })));
  private scatter = [0.4, 0.6, 0.3, 0.7, 0.5];
  private progress = 1;

  constructor(
    private readonly stage: Stage,
    private readonly layout: () => Layout,
  ) {
    super();
  }

  /** How they land follows from the turn alone, so it tells nothing of a private throw. */
  tumble(turn: number): Promise<void> {
    this.scatter = this.scatter.map(seededRandom(turn));
    return this.stage.tween(TUMBLE_MS, (progress) => {
      this.progress = progress;
      this.draw();
    });
  }

  draw(): void {
    const { view, sticks, shelf } = this.layout();
    const unit = view.nearScale;
    const at = view.project(sticks, shelf);
    this.position.set(at.x, at.y);
    this.scale.set(at.scale / unit, (view.cos * at.scale) / unit);
    for (const [index, stick] of this.sticks.entries()) {
      const [chance, other] = [this.scatter[index], this.scatter[index + 1]];
      const progress = Math.min(1, this.progress * (1 + 0.25 * chance));
      const left = 1 - easeOut(progress);
      // One high arc, then a small bounce.
      const lift =
        progress < 0.72
          ? Math.sin((Math.PI * progress) / 0.72)
          : 0.14 * Math.sin((Math.PI * (progress - 0.72)) / 0.28);
      const roll = Math.cos(2 * Math.PI * (2 + (index % 2)) * (1 - progress) ** 1.5);
      const isMarked = (((this.fall ?? 0) >> index) & 1) === 1;
      stick.texture = this.bake(
        this.fall === undefined ? 'veiled' : isMarked === roll > 0 ? 'marked' : 'plain',
      );
      stick.rotation = 0.24 * (chance - 0.5) + Math.PI * left * (index % 2 ? 1 : -1);
      stick.scale.set((0.35 + 0.65 * Math.abs(roll)) * (1 + 0.2 * lift), 1 + 0.2 * lift);
      const [x, y] = [0.52 * (index - 1.5), 0.24 * (other - 0.5)];
      stick.position.set(unit * x, unit * (y - (0.55 + 0.3 * other) * lift));
      const shadow = this.shadows[index];
      shadow.texture = this.bake('shadow');
      shadow.rotation = stick.rotation;
      shadow.alpha = 1 - 0.6 * lift;
      shadow.position.set(unit * (x + 0.06), unit * (y + 0.07));
    }
    this.stage.redraw();
  }

  private bake(face: Face): Texture {
    const unit = this.layout().view.nearScale;
    return this.stage.bake(`stick ${face}`, (WIDTH + 0.1) * unit, (LENGTH + 0.1) * unit, (context) => {
      context.scale(unit, unit);
      paintStick(context, face);
    });
  }
}
