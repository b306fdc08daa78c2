import type { Played } from '../../src/engine/played.ts';
import type { Scene } from '../../src/view/contract.ts';

/** A scene, with every step up to it in place of those to animate. Step `i` leads to turn `i + 1`. */
export interface SceneFeed extends Omit<Scene, 'steps' | 'lastPlay' | 'lastRoll'> {
  readonly history: readonly (Played | undefined)[];
  /** Changes when the board should jump instead of animating. */
  readonly cut: number;
}

type Latest = Pick<Scene, 'lastPlay' | 'lastRoll'>;

/** More steps than this at once are a catch-up, which nobody wants to sit through. */
const MOST_ANIMATED = 12;

/** Remembers what a view was last shown, so that each step is animated once. */
export class SceneCursor {
  private last?: SceneFeed;
  private latest: Latest = {};

  /** The scene to show, or undefined if nothing has changed. */
  advance(feed: SceneFeed): Scene | undefined {
    const { last } = this;
    if (last && isSame(last, feed)) return undefined;
    this.last = feed;
    const { history, cut, ...scene } = feed;
    const follows = last?.cut === cut && scene.turn - last.turn <= MOST_ANIMATED;
    const steps = follows ? history.slice(last.turn, scene.turn) : [];
    if (!follows || scene.turn < last.turn) this.latest = latestOf(history.slice(0, scene.turn), {});
    else this.latest = latestOf(steps, this.latest);
    return { ...scene, ...this.latest, steps: steps.filter((step) => step !== undefined) };
  }
}

function latestOf(steps: SceneFeed['history'], before: Latest): Latest {
  return {
    lastPlay: steps.findLast((step) => step?.kind === 'play') ?? before.lastPlay,
    lastRoll: steps.findLast((step) => step?.roll !== undefined) ?? before.lastRoll,
  };
}

function isSame(a: SceneFeed, b: SceneFeed): boolean {
  const keys = ['turn', 'cut', 'viewer', 'canChoose', 'thinking', 'isStopped'] as const;
  return (
    keys.every((key) => a[key] === b[key]) &&
    // An opening is decoded anew at each tick, but a turn has only one.
    b.openings.every((opening, seat) => (opening === undefined) === (a.openings[seat] === undefined))
  );
}
