// Game clocks: what the terms say of them, and what a client keeps and shows.
import * as v from 'valibot';
import type { Hex } from 'viem';
import { counter, wholeNumber } from './fields.ts';
import type { TimeControl } from './terms.ts';

export const CLOCK_LIMITS = { leastBase: 10, mostBase: 3 * 3600, mostIncrement: 180 } as const;

export const timeControlSchema: v.GenericSchema<unknown, TimeControl> = v.strictObject({
  base: wholeNumber(CLOCK_LIMITS.leastBase, CLOCK_LIMITS.mostBase),
  increment: wholeNumber(0, CLOCK_LIMITS.mostIncrement),
});

/** Milliseconds: those that it had counted when it last stopped, and while it runs, when it began to count more. */
export interface Stopwatch {
  readonly spent: number;
  readonly since?: number;
}

/** One client's account of one seat's time. */
export interface SeatClock {
  /** By this device. */
  readonly measured: Stopwatch;
  /** The turn that the seat is being timed for. */
  readonly turn?: number;
  /** Each earns an increment. */
  readonly moves: number;
  /** Another client's seat: by that client. */
  readonly said?: Stopwatch;
  /** A seat held here: by each other client, how much more it has charged than `measured`. */
  readonly surcharges?: Readonly<Record<Hex, number>>;
}

const milliseconds = wholeNumber(0, Number.MAX_SAFE_INTEGER);
const stopwatchSchema = v.object({ spent: milliseconds, since: v.optional(milliseconds) });

export const seatClockSchema: v.GenericSchema<unknown, SeatClock> = v.object({
  measured: stopwatchSchema,
  turn: v.optional(counter),
  moves: counter,
  said: v.optional(stopwatchSchema),
  surcharges: v.optional(v.record(v.string(), milliseconds)),
});

/** What a seat's clock shows: `left` milliseconds, and from `since` on, less. */
export interface TimeLeft {
  readonly left: number;
  readonly since?: number;
}

export function elapsed({ since }: Pick<Stopwatch, 'since'>, now: number): number {
  return since === undefined ? 0 : Math.max(0, now - since);
}

export function secondsLeftAt(time: TimeLeft, now: number): number {
  return Math.max(0, time.left - elapsed(time, now)) / 1000;
}

/** The topic of the note by which a seat says that it resigns because its time has run out. */
export const OUT_OF_TIME = 'out-of-time';
