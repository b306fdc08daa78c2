// What a table's game clocks show. Each client times every seat, and the higher account of a seat's time counts.
import { has, NOBODY, type Seat, type SeatSet, seatsWith } from '../../../src/index.ts';
import type { Standing } from '../../model/standing.ts';
import { elapsed, type SeatClock, type Stopwatch, type TimeLeft } from '../../model/time-control.ts';
import type { InPlay } from './life.ts';
import { othersOf } from './phases.ts';

export const spentAt = (watch: Stopwatch, now: number): number => watch.spent + elapsed(watch, now);

export const isHeld = ({ views }: InPlay, seat: Seat): boolean => views.some((view) => view.seat === seat);

/** All the milliseconds that a seat has been given so far. */
export function allowanceOf({ record }: InPlay, { moves }: SeatClock): number {
  const { base = 0, increment = 0 } = record.proposal.clock ?? {};
  return 1000 * (base + moves * increment);
}

/** The account that a seat's clock shows. A surcharge counts as far as every other client makes it. */
export function shownWatch(play: InPlay, clock: SeatClock, now: number): Stopwatch {
  const { measured, said, surcharges } = clock;
  if (said) return spentAt(said, now) >= spentAt(measured, now) ? said : measured;
  if (!surcharges) return measured;
  const surcharge = Math.min(...othersOf(play.record).map((key) => surcharges[key] ?? 0));
  return { ...measured, spent: measured.spent + surcharge };
}

/** When the next running clock runs out by this device's measure. */
export function nextFlagFall(play: InPlay): number {
  const falls = (clock: SeatClock): number =>
    (clock.measured.since ?? Infinity) + allowanceOf(play, clock) - clock.measured.spent;
  return Math.min(...(play.seatClocks ?? []).map(falls));
}

/** The seats whose time has run out by this device's own measure. Nothing is done on another's word. */
export function overdueSeats(play: InPlay, now: number): SeatSet {
  return seatsWith(
    (play.seatClocks ?? []).map((clock) => spentAt(clock.measured, now) >= allowanceOf(play, clock)),
  );
}

export function clockStanding(play: InPlay, now: number): Pick<Standing, 'times' | 'outOfTime'> {
  const { seatClocks, views } = play;
  if (!seatClocks) return {};
  const putOut = views.find((view) => has(view.putOut, view.seat))?.putOut ?? NOBODY;
  const times = seatClocks.map((clock, seat): TimeLeft => {
    // A seat that was put out is shown what it has measured itself.
    const isOwnAccount = has(putOut, seat) && isHeld(play, seat);
    const { spent, since } = isOwnAccount ? clock.measured : shownWatch(play, clock, now);
    return { left: allowanceOf(play, clock) - spent, since };
  });
  return { times, outOfTime: seatsWith(times.map((time) => time.left <= elapsed(time, now))) };
}
