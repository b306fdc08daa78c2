import type { Texture } from 'pixi.js';
import { ellipse, fill, linear, pathOf, radial, type Stage, stroke } from '../../../src/view/index.ts';
import { LOOKS } from '../looks.ts';
import type { PieceStyle } from './chart.ts';

type Context = CanvasRenderingContext2D;

export interface Tone {
  readonly colour: string;
  readonly ink: string;
}

export const PAPER: Tone = { colour: '#fffaf0', ink: '#2a211b' };
export const NIGHT: Tone = { colour: '#221a14', ink: '#fff6dc' };
export const GLOW: Tone = { colour: '#ffe28a', ink: '#2a211b' };

/** An emblem's radius is 10, and these are in the same units. */
const LAYER = 2.1;
const TROOPS_IN_A_LAYER = 24;

/** Bakes the pieces and labels, for one layout. A piece's origin is the middle of its base. */
export class PieceArt {
  constructor(
    private readonly stage: Stage,
    private readonly style: PieceStyle,
    private readonly font: string,
  ) {}

  /** How far a piece's top is above its base, in radii. */
  heightOf(troops: number): number {
    return (LAYER * this.layersOf(troops)) / 10;
  }

  /** A stack that grows with the troops. */
  army(owner: number, troops: number): Texture {
    const { colour, light, deep, ink } = LOOKS[owner];
    return this.bakePiece(`army/${owner}/${troops}`, (context) => {
      const emblem = this.emblemOf(owner);
      context.save();
      context.scale(1, this.style.squash);
      fill(
        context,
        ellipse(1.5, 2.5, 14),
        radial(context, { x: 1.5, y: 2.5 }, 14, ['#140c04aa', '#140c0488', '#140c0466', '#140c0400']),
      );
      context.restore();
      const side = linear(context, { x: -10, y: 0 }, { x: 10, y: 0 }, [deep, colour, deep, deep]);
      for (let layer = 0; layer < this.layersOf(troops); layer++) {
        stroke(context, emblem, '#1c1008', 0.9);
        for (let slice = 0; slice < 3; slice++) {
          fill(context, emblem, side);
          context.translate(0, -LAYER / 3);
        }
      }
      stroke(context, emblem, deep, 1.1);
      fill(context, emblem, linear(context, { x: -7, y: -11 }, { x: 3, y: 8 }, [light, colour, colour]));
      context.save();
      context.scale(0.9, 0.9);
      stroke(context, emblem, '#ffffff73', 0.6);
      context.restore();
      this.write(context, String(troops), troops > 9 ? 11.5 : 13, ink);
    });
  }

  /** Hidden troops: the same shape, but see-through. */
  ghost(owner: number, troops: number): Texture {
    return this.bakePiece(`ghost/${owner}/${troops}`, (context) => {
      const emblem = this.emblemOf(owner);
      fill(context, emblem, '#ffffffb8');
      context.setLineDash([2.4, 3]);
      stroke(context, emblem, LOOKS[owner].deep, 1.3);
      this.write(context, String(troops), troops > 9 ? 12.5 : 14.5, LOOKS[owner].deep);
    });
  }

  /** The flash of a battle. */
  spark(): Texture {
    return this.bakePiece('spark', (context) => {
      const rays = Array.from({ length: 20 }, (_, ray) => {
        const reach = ray % 2 === 0 ? 14 - (ray % 3) * 2 : 5;
        return { x: reach * Math.cos((ray * Math.PI) / 10), y: reach * Math.sin((ray * Math.PI) / 10) };
      });
      fill(context, pathOf(rays), radial(context, { x: 0, y: 0 }, 14, ['#fff', '#ffe28a', '#f58a2b']));
    });
  }

  /** Text on a pill, `size` pixels high. A `badge` is a disc at its left end. */
  label(text: string, { colour, ink }: Tone, size: number, badge = ''): Texture {
    const height = 1.42 * size;
    const indent = badge ? height - 0.15 * size : 0;
    return this.stage.bake(
      `label/${text}/${colour}/${size}/${badge}`,
      size * (0.75 * text.length + 2) + indent,
      2 * size + 2,
      (context) => {
        context.font = `750 ${size}px ${this.font}`;
        const width = context.measureText(text).width + 0.85 * size + indent;
        const pill = new Path2D();
        pill.roundRect(-width / 2, -height / 2, width, height, height / 2);
        stroke(context, pill, colour === NIGHT.colour ? '#fff6dc99' : '#1c130aaa', 1.8);
        fill(context, pill, colour);
        context.translate(indent / 2, 0);
        this.write(context, text, size, ink);
        if (!badge) return;
        context.translate((height - width - indent) / 2, 0);
        fill(context, ellipse(0, 0, height / 2), NIGHT.colour);
        this.write(context, badge, size, NIGHT.ink);
      },
    );
  }

  private layersOf(troops: number): number {
    const { layers } = this.style;
    return Math.min(layers, Math.ceil((Math.max(1, troops) * layers) / TROOPS_IN_A_LAYER));
  }

  private emblemOf(owner: number): Path2D {
    const emblem = new Path2D();
    emblem.addPath(new Path2D(LOOKS[owner].emblem), { d: this.style.squash });
    return emblem;
  }

  private bakePiece(key: string, paint: (context: Context) => void): Texture {
    const unit = this.style.radius / 10;
    return this.stage.bake(key, 34 * unit, 2 * (17 + LAYER * this.style.layers) * unit, (context) => {
      context.scale(unit, unit);
      paint(context);
    });
  }

  private write(context: Context, text: string, size: number, colour: string): void {
    context.font = `750 ${size}px ${this.font}`;
    context.textAlign = 'center';
    context.fillStyle = colour;
    context.fillText(text, 0, 0.35 * size);
  }
}
