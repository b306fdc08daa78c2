import { hasEnded } from '../engine/played.ts';
import { seatList } from '../engine/seat-list.ts';
import type { Appraisal } from '../parts/bot.ts';
import type { Game } from '../parts/game.ts';
import { blank, copy } from '../schema/values.ts';
import type { Seat } from '../subset/seats.ts';
import { legalInputs } from './choices.ts';

/** More than any `evaluate` gives, so that a finished game outweighs every unfinished one. */
const WIN = 1e12;

/** An appraisal looks at every move and answer, and then follows an exchange for up to this many steps more. */
const LONGEST_EXCHANGE = 4;

interface Line {
  readonly input: unknown;
  readonly state: unknown;
  worth: number;
}

/**
 * Alpha-beta search, a step deeper each round, for a game that can list its inputs and judge a state. Every other
 * seat is taken to play against this one. It looks no further than a roll, or a step of several seats.
 */
export class LookAhead {
  readonly #game: Game;
  readonly #seat: Seat;
  #steps = 0;
  #limit = Number.POSITIVE_INFINITY;
  #isCutShort = false;
  #exchange = 0;

  constructor(game: Game, seat: Seat) {
    this.#game = game;
    this.#seat = seat;
  }

  /** The seat that moves alone in this state, if the search can go on from it. */
  moverIn(state: unknown): Seat | undefined {
    const [mover, other] = seatList(this.#game.awaited(state));
    return this.#game.isChance(state) || other !== undefined ? undefined : mover;
  }

  /** The best inputs, looking at least `depth` steps ahead, and further while fewer than `steps` are imagined. */
  run(state: unknown, depth: number, steps: number): unknown[] {
    const lines = this.#linesFrom(state, this.#seat);
    let best = lines;
    for (let ahead = 1; lines.length > 1; ahead++) {
      if (ahead > depth) this.#limit = steps;
      this.#isCutShort = false;
      let highest = Number.NEGATIVE_INFINITY;
      for (const line of lines) {
        // Just below the best so far, so that an equal line gets its true worth and a worse one doesn't tie.
        line.worth = this.#worth(line.state, ahead - 1, highest - 0.001, Number.POSITIVE_INFINITY);
        highest = Math.max(highest, line.worth);
      }
      if (this.#steps > this.#limit) break;
      best = lines.filter(({ worth }) => worth === highest);
      lines.sort((first, second) => second.worth - first.worth);
      if (!this.#isCutShort || highest >= WIN) break;
    }
    return best.map(({ input }) => input);
  }

  appraise(state: unknown, played: unknown): Appraisal {
    this.#exchange = LONGEST_EXCHANGE;
    const worthOf = (after: unknown, floor: number): number =>
      this.#worth(after, 1, floor, Number.POSITIVE_INFINITY, state);
    const asPlayed = worthOf(this.#after(state, this.#seat, played), Number.NEGATIVE_INFINITY);
    let [best, highest] = [played, asPlayed];
    for (const line of this.#linesFrom(state, this.#seat)) {
      const worth = worthOf(line.state, highest);
      if (worth > highest) [best, highest] = [line.input, worth];
    }
    const leadOf = (worth: number): number =>
      Math.abs(worth) > WIN / 2 ? worth * Number.POSITIVE_INFINITY : worth;
    return { best, lead: leadOf(highest), leadAsPlayed: leadOf(asPlayed) };
  }

  #evaluate(state: unknown): number {
    return this.#game.evaluate?.(state, this.#seat) ?? 0;
  }

  #after(state: unknown, mover: Seat, input: unknown): unknown {
    const game = this.#game;
    const inputs = blank(game.inputs).with(mover, copy(game.input, input));
    this.#steps++;
    return game.step(copy(game.state, state), inputs);
  }

  #linesFrom(state: unknown, mover: Seat): Line[] {
    const inputs = legalInputs(this.#game, state, mover) ?? [];
    return inputs.map((input) => ({ input, state: this.#after(state, mover, input), worth: 0 }));
  }

  /** A draw is worth nothing. `depth` is what was left to search, so that a win comes soon and a loss late. */
  #worthAtEnd(state: unknown, depth: number): number {
    const shares = this.#game.outcome(state);
    const others = Math.max(...shares.filter((_, seat) => seat !== this.#seat));
    const lead = (shares[this.#seat] - others) / shares.reduce((sum, share) => sum + share);
    return lead * (WIN + depth);
  }

  /** Past `depth` 0 the mover may stop, or go on with a step that wins back a fair part of what the last one took. */
  #worth(state: unknown, depth: number, floor: number, ceiling: number, before?: unknown): number {
    const game = this.#game;
    if (hasEnded(game, state)) return this.#worthAtEnd(state, depth);
    const mover = this.moverIn(state);
    if (mover === undefined || depth === -this.#exchange || this.#steps > this.#limit) {
      this.#isCutShort ||= mover !== undefined;
      return this.#evaluate(state);
    }
    let [low, high] = [floor, ceiling];
    const cutsOff = (worth: number): boolean => {
      if (mover === this.#seat) low = Math.max(low, worth);
      else high = Math.min(high, worth);
      return low >= high;
    };
    const standing = depth > 0 ? undefined : this.#evaluate(state);
    const swing = standing === undefined ? 0 : Math.abs(standing - this.#evaluate(before));
    const inputs = standing !== undefined && cutsOff(standing) ? [] : legalInputs(game, state, mover);
    for (const input of inputs ?? []) {
      const after = this.#after(state, mover, input);
      if (standing !== undefined && Math.abs(this.#evaluate(after) - standing) <= swing / 4) continue;
      if (cutsOff(this.#worth(after, depth - 1, low, high, state))) break;
    }
    return mover === this.#seat ? low : high;
  }
}
