import { has, type Seat } from '../../../src/index.ts';
import { isLive } from '../../model/limits.ts';
import type { SeatView } from '../../session/view.ts';
import type { Clock, InPlay } from './life.ts';

/** Long enough for a reload or a change of network. */
const ABSENCE_MS = 30_000;
/** The chain counts whole seconds, so a smaller change in the skew is only rounding. */
const SKEW_TOLERANCE_MS = 2000;

export function waitOf({ epoch, turn, phase }: SeatView): string {
  return `${epoch}/${turn}/${phase}`;
}

/** The clock once `view` has replaced `before`. */
export function wound(clock: Clock, before: SeatView | undefined, view: SeatView, now: number): Clock {
  const wait = waitOf(view);
  const skew =
    view.chainTime === undefined || view.chainTime === before?.chainTime
      ? clock.skew
      : now - 1000 * view.chainTime;
  return {
    wait,
    since: wait === clock.wait ? clock.since : now,
    goneSince: view.routes.map((route, seat) =>
      route === 'gone' ? (clock.goneSince[seat] ?? now) : undefined,
    ),
    skew: Math.abs(skew - clock.skew) > SKEW_TOLERANCE_MS ? skew : clock.skew,
  };
}

/** This device's time at a second of the chain's. */
export function timeAt({ skew }: Clock, chainSeconds: number): number {
  return 1000 * chainSeconds + skew;
}

/** When an awaited seat may be claimed against. At one device nobody is hurried, unless a seat misbehaves. */
export function timeRunsOut(
  { record, clock, misbehaving }: InPlay,
  seat: Seat,
  hasDeparted: boolean,
): number | undefined {
  const { chainId, moveWindow } = record.proposal;
  if (chainId === 0 || (!record.meeting && !has(misbehaving, seat))) return undefined;
  const goneSince = clock.goneSince[seat];
  if (hasDeparted) return clock.since;
  const absence = goneSince !== undefined && isLive(record.proposal) ? goneSince + ABSENCE_MS : Infinity;
  return Math.min(clock.since + 1000 * moveWindow, absence);
}
