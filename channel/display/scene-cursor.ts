import type { Played } from '../../src/engine/played.ts';
import type { Scene } from '../../src/view/contract.ts';

/** A scene, with every step up to it in place of those to animate. Step `i` leads to turn `i + 1`. */
export interface SceneFeed extends Omit<Scene, 'steps' | keyof Latest> {
  readonly history: readonly (Played | undefined)[];
  /** Changes when the board should jump instead of animating. */
  readonly cut: number;
}

type Latest = Pick<Scene, 'lastPlay' | 'lastRoll' | 'lastReveal'>;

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
    const isFresh = !follows || scene.turn < last.turn;
    this.latest = isFresh
      ? latestOf(history, 0, scene.turn, {})
      : latestOf(history, last.turn, scene.turn, this.latest);
    return { ...scene, ...this.latest, steps: steps.filter((step) => step !== undefined) };
  }
}

function latestOf(history: SceneFeed['history'], from: number, to: number, before: Latest): Latest {
  const steps = history.slice(from, to);
  const rolled = steps.findLastIndex((step) => step?.roll !== undefined);
  // A reveal is at most a few steps before its roll, however long the game.
  const beforeRoll = history.slice(Math.max(0, from + rolled - MOST_ANIMATED), from + rolled);
  return {
    lastPlay: steps.findLast((step) => step?.kind === 'play') ?? before.lastPlay,
    lastRoll: steps[rolled] ?? before.lastRoll,
    lastReveal: rolled < 0 ? before.lastReveal : beforeRoll.findLast((step) => step?.kind === 'reveal'),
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
