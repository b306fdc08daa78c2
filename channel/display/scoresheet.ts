import type { Game, Played } from '../../src/index.ts';
import type { LogEntry, StepEntry } from '../protocol/log.ts';
import { type PlayedEntry, playedSteps } from '../transcript/history.ts';

/** The steps of a game as a screen has seen them, from any number of seats and logs. */
export class Scoresheet {
  /** Step `i` leads to turn `i + 1`. Early steps are missing until their part of the log is read. */
  readonly history: (Played | undefined)[] = [];
  /** By turn. */
  readonly entries: StepEntry[] = [];
  /** Grows when a dispute has replaced steps that were already shown. */
  replacements = 0;
  readonly #game: Game;

  constructor(game: Game) {
    this.#game = game;
  }

  /** Takes a step as it happens. Returns whether it is new. */
  add({ entry, played }: PlayedEntry): boolean {
    const known = this.entries[entry.turn];
    if (known?.state.join() === entry.state.join()) return false;
    if (known) {
      this.entries.length = entry.turn;
      this.history.length = entry.turn - 1;
      this.replacements++;
    }
    this.entries[entry.turn] = entry;
    this.history[entry.turn - 1] = played;
    return true;
  }

  /** Fills in from a log, or its tail. Steps that arrived while it was being read are the newer ones. */
  read(log: readonly LogEntry[]): void {
    for (const entry of log) if (entry.type === 'step' && entry.turn === 0) this.entries[0] = entry;
    for (const { entry, played } of playedSteps(this.#game, log)) {
      this.entries[entry.turn] ??= entry;
      this.history[entry.turn - 1] ??= played;
    }
  }

  recent(count: number): PlayedEntry[] {
    const first = Math.max(0, this.history.length - count);
    return this.history
      .slice(first)
      .flatMap((played, index) => (played ? [{ played, entry: this.entries[first + index + 1] }] : []));
  }
}
