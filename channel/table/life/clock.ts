import { has, type Seat } from '../../../src/index.ts';
import { isLive } from '../../model/limits.ts';
import type { SeatView } from '../../session/view.ts';
import { unheardOf } from './delivery.ts';
import { holdersOf } from './holders.ts';
import type { Clock, InPlay, Life } from './life.ts';
import { leadOf } from './phases.ts';

/** Long enough for a reload or a change of network. */
const ABSENCE_MS = 30_000;
/** The chain counts whole seconds, so a smaller change in the skew is only rounding. */
const SKEW_TOLERANCE_MS = 2000;

export function waitOf({ epoch, turn, phase, waitingOn }: SeatView): string {
  return `${epoch}/${turn}/${phase}/${waitingOn}`;
}

/** The clock once `view` has replaced `before`. */
export function clockAfter(clock: Clock, before: SeatView | undefined, view: SeatView, now: number): Clock {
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

export function hasDeparted({ record }: InPlay, seat: Seat): boolean {
  return record.departed?.includes(holdersOf(record)[seat]) ?? false;
}

/** When a seat that is away from a live game counts as having left it. */
function absenceEnds({ connectedAt }: Life, { record, clock }: InPlay, seat: Seat): number | undefined {
  const goneSince = clock.goneSince[seat];
  // While this client had no connection, it was the one that was away.
  return goneSince !== undefined && isLive(record.proposal)
    ? Math.max(goneSince, connectedAt) + ABSENCE_MS
    : undefined;
}

/** When an awaited seat may be claimed against. At one device nobody is hurried, unless a seat misbehaves. */
export function timeRunsOut(life: Life, play: InPlay, seat: Seat): number | undefined {
  const { record, clock, misbehaving, dispatch, views } = play;
  const { moveWindow, stake } = record.proposal;
  if (!record.meeting && !has(misbehaving, seat)) return undefined;
  if (hasDeparted(play, seat)) return clock.since;
  const absence = absenceEnds(life, play, seat);
  // A game clock takes the place of the time for each move.
  if (play.seatClocks && leadOf(play).phase === 'playing') return absence;
  const lateAt = clock.since + 1000 * moveWindow;
  const isUnsent =
    dispatch.delivery === 'unsent' && clock.goneSince[seat] !== undefined && has(unheardOf(views), seat);
  // It has had nothing to answer. With a stake, a claim is in the end the only way to get the move to it.
  if (record.meeting && isUnsent) return stake > 0n ? lateAt : absence;
  return Math.min(lateAt, absence ?? Infinity);
}

/** Whether a seat that is not awaited is gone too, so that its consent to a put-out will never come. */
export function isLongGone(life: Life, play: InPlay, seat: Seat): boolean {
  const { record, clock } = play;
  if (hasDeparted(play, seat)) return true;
  const secondWindowEnds = clock.since + 2000 * record.proposal.moveWindow;
  return (
    clock.goneSince[seat] !== undefined && life.now >= (absenceEnds(life, play, seat) ?? secondWindowEnds)
  );
}
