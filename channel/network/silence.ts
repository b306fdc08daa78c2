import { PING_AFTER_TICKS } from './carrier.ts';

/** A line that misses two pings gives way to the relay, well before a quiet peer counts as gone. */
const DOUBTFUL_AFTER_TICKS = 3;
const GONE_AFTER_TICKS = 7;

/** How long one path to a peer has brought nothing, and what follows from that. */
export class Silence {
  #ticks: number;

  constructor(ticks = 0) {
    this.#ticks = ticks;
  }

  get needsPing(): boolean {
    return this.#ticks >= PING_AFTER_TICKS;
  }

  /** No ping has gone unanswered for a whole tick. */
  get isAnswering(): boolean {
    return this.#ticks <= PING_AFTER_TICKS;
  }

  get isDoubtful(): boolean {
    return this.#ticks > DOUBTFUL_AFTER_TICKS;
  }

  get isGone(): boolean {
    return this.#ticks > GONE_AFTER_TICKS;
  }

  tick(): void {
    this.#ticks++;
  }

  end(): void {
    this.#ticks = 0;
  }

  follow(other: Silence): void {
    this.#ticks = other.#ticks;
  }
}
