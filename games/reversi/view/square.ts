import { Container, Sprite, type Texture } from 'pixi.js';
import { centreOf } from './board.ts';
import { type DiscArt, THICKNESS } from './disc-art.ts';

export interface Disc {
  /** 0 with white up, 0.5 with black up, and in between while it turns over. */
  readonly turns: number;
  /** Its height above the felt. */
  readonly lift: number;
}

export type Mark = 'legal' | 'preview' | 'threat' | 'last' | 'better';

/** What is drawn on one square. */
export class Square extends Container {
  disc: Disc | undefined;
  mark: Mark | undefined;
  private readonly shadow = this.addChild(new Sprite());
  private readonly body = this.addChild(new Sprite());
  private readonly badge = this.addChild(new Sprite());

  constructor(readonly square: number) {
    super();
  }

  draw(art: DiscArt, isWhiteToMove: boolean): void {
    const { disc, mark } = this;
    const put = (sprite: Sprite, texture: Texture | undefined, height: number): void => {
      sprite.visible = texture !== undefined;
      if (!texture) return;
      const at = art.view.project(centreOf(this.square), height);
      sprite.texture = texture;
      sprite.anchor.set(0.5);
      sprite.position.set(at.x, at.y);
      sprite.scale.set(at.scale / art.view.nearScale);
    };
    const lift = disc?.lift ?? 0;
    put(this.shadow, lift > 0 ? art.shadow() : undefined, THICKNESS / 2);
    this.shadow.alpha = 1 - lift;
    const preview = mark === 'preview' ? art.disc(isWhiteToMove ? 0 : 0.5, false) : undefined;
    put(this.body, disc ? art.disc(disc.turns, lift === 0) : preview, THICKNESS / 2 + lift);
    this.body.alpha = disc ? 1 : 0.6;
    if (mark === 'better') put(this.badge, art.better(), 0);
    else if (!disc) put(this.badge, mark === 'legal' ? art.legal(isWhiteToMove) : undefined, 0);
    else if (mark === 'last') put(this.badge, art.lastMove(), THICKNESS + lift);
    else put(this.badge, mark === 'threat' ? art.threat() : undefined, THICKNESS);
  }
}
