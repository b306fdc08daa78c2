interface Tween {
  /** Milliseconds played; below zero while it waits for its turn. */
  elapsed: number;
  readonly duration: number;
  update(progress: number): void;
  done(): void;
}

/** Past this many waiting jobs nobody is watching each one, so they are skipped. */
const LONGEST_BACKLOG = 12;

export const easeInOut = (progress: number): number => (1 - Math.cos(Math.PI * progress)) / 2;
export const easeOut = (progress: number): number => 1 - (1 - progress) ** 3;
export const lerp = (from: number, to: number, progress: number): number => from + (to - from) * progress;

/** Plays animations in order, and asks for frames only while something has changed. */
export class Animator {
  private readonly tweens = new Set<Tween>();
  private tail: Promise<void> = Promise.resolve();
  private queued = 0;
  private finished = 0;
  private skipUntil = 0;
  private backlog = 0;
  private frame: number | undefined;
  private lastTime = 0;
  private stopped = false;

  constructor(
    private readonly render: () => void,
    private readonly isMotionReduced: () => boolean,
  ) {}

  /** Draws in the next frame, once, however often it is called. */
  redraw(): void {
    if (!this.stopped) this.frame ??= requestAnimationFrame(() => this.tick());
  }

  /** Calls `update` from 0 to 1 over `duration` ms. With reduced motion, or unseen, it jumps to 1. */
  tween(duration: number, update: (progress: number) => void, delay = 0): Promise<void> {
    if (this.stopped) return Promise.resolve();
    this.redraw();
    if (this.isMotionReduced() || document.hidden || this.finished < this.skipUntil) {
      update(1);
      return Promise.resolve();
    }
    if (this.tweens.size === 0) this.lastTime = performance.now();
    return new Promise((done) => this.tweens.add({ elapsed: -delay, duration, update, done }));
  }

  /** Runs `job` after those queued before it. The longer the queue, the faster it plays. */
  queue(job: () => Promise<void> | void): Promise<void> {
    if (++this.backlog > LONGEST_BACKLOG) this.skip();
    return this.afterwards(job).finally(() => this.backlog--);
  }

  /** Like `queue`, for a job that takes no time, and so is no reason to hurry those before it. */
  afterwards(job: () => Promise<void> | void): Promise<void> {
    this.queued++;
    const run = this.tail
      .then(() => (this.stopped ? undefined : job()))
      .finally(() => {
        this.finished++;
        this.redraw();
      });
    // The caller hears of a failure; the jobs behind it still run.
    this.tail = run.catch(() => undefined);
    return run;
  }

  /** Jumps to the end of all that is playing or queued, before the next frame. */
  skip(): void {
    this.skipUntil = this.queued;
    this.advance(Infinity);
    this.redraw();
  }

  protected stop(): void {
    this.stopped = true;
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    for (const tween of this.tweens) tween.done();
    this.tweens.clear();
  }

  private advance(milliseconds: number): void {
    for (const tween of [...this.tweens]) {
      tween.elapsed += milliseconds;
      if (tween.elapsed < 0) continue;
      const isOver = tween.elapsed >= tween.duration;
      tween.update(isOver ? 1 : tween.elapsed / tween.duration);
      if (isOver && this.tweens.delete(tween)) tween.done();
    }
  }

  private tick(): void {
    const now = performance.now();
    const haste = 1 + 0.2 * Math.max(0, this.backlog - 1);
    this.advance((now - this.lastTime) * haste);
    this.lastTime = now;
    this.frame = undefined;
    if (this.tweens.size > 0) this.redraw();
    this.render();
  }
}
