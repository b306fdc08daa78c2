// Running the game clocks.
//
// A client times its own seats only while they can choose, so neither lag nor proving is charged, and tells the others.
// They time it too, less an allowance for both, which bounds what a false report can gain.
import type { Hex } from 'viem';
import { has, NOBODY, only, type Seat, seatList, union, without } from '../../../src/index.ts';
import { seatsHeld } from '../../model/table-record.ts';
import type { SeatClock, Stopwatch } from '../../model/time-control.ts';
import type { SeatView } from '../../session/view.ts';
import { isMailSettled } from './delivery.ts';
import { amend, type NextLife, tell } from './draft.ts';
import { isHeld, overdueSeats, shownWatch, spentAt } from './game-clocks.ts';
import { holdersOf } from './holders.ts';
import type { InPlay, Life, Started } from './life.ts';
import type { LobbyMessageOf } from './messages.ts';
import { isCutOff, leadOf, othersOf } from './phases.ts';

/** For each step: what another client's seat may take beyond its own account, and in a game with proofs. */
const LAG_MS = 3000;
const PROVING_MS = 10_000;
/** A table has an event every second. After a longer gap this device has slept, and can't say who kept whom waiting. */
const SLEEP_MS = 5000;

const stopped = (watch: Stopwatch, now: number): Stopwatch =>
  watch.since === undefined ? watch : { spent: spentAt(watch, now) };

/** The clocks of a table that has just opened. Only those of its own people have run while it was closed. */
export function reopenedClocks({ record }: Started): SeatClock[] | undefined {
  if (!record.proposal.clock) return undefined;
  const people = seatsHeld(record);
  return record.start.terms.seats.map((_, seat) => {
    const clock = record.seatClocks?.[seat] ?? { measured: { spent: 0 }, moves: 0 };
    if (people.includes(seat)) return clock;
    const { measured, said } = clock;
    return { ...clock, measured: { spent: measured.spent }, said: said && { spent: said.spent } };
  });
}

function hasStopped(play: InPlay): boolean {
  const { phase, expected } = leadOf(play);
  return play.outcome !== undefined || expected !== undefined || phase !== 'playing';
}

function isTimed(play: InPlay, { waitingFor, out }: SeatView, seat: Seat): boolean {
  return !hasStopped(play) && has(without(waitingFor, out), seat);
}

function timeOwn({ now, covered }: Life, play: InPlay, view: SeatView, before: SeatClock): SeatClock {
  const owesInput = isTimed(play, view, view.seat) && view.waitingOn === 'input';
  let clock = before;
  if (clock.turn !== undefined && !(owesInput && clock.turn === view.turn)) {
    const hasMoved = view.phase === 'playing' && !view.resigning && !has(view.out, view.seat);
    const isInTime = !has(overdueSeats(play, now), view.seat);
    const moves = clock.moves + Number(hasMoved && isInTime);
    clock = { ...clock, measured: stopped(clock.measured, now), turn: undefined, moves };
  }
  if (clock.turn === undefined && owesInput && view.canChoose) clock = { ...clock, turn: view.turn };
  const runs = clock.turn !== undefined && !view.proving && !has(covered, view.seat);
  if (runs === (clock.measured.since !== undefined)) return clock;
  return { ...clock, measured: runs ? { ...clock.measured, since: now } : stopped(clock.measured, now) };
}

function timeOther(life: Life, play: InPlay, seat: Seat, before: SeatClock, lastAwake: number): SeatClock {
  const lead = leadOf(play);
  const isAwaited = isTimed(play, lead, seat);
  const runs = isAwaited && !isCutOff(life, play, only(seat));
  const hasSlept = life.now - lastAwake > SLEEP_MS;
  const wasRunning = before.measured.since !== undefined;
  const said = hasStopped(play) && before.said ? stopped(before.said, life.now) : before.said;
  if (wasRunning ? runs && before.turn === lead.turn && !hasSlept : !runs)
    return said === before.said ? before : { ...before, said };
  const spent = Math.max(spentAt(before.measured, hasSlept ? lastAwake : life.now), said?.spent ?? 0);
  const since = life.now + (play.record.proposal.keyHashes.length > 0 ? PROVING_MS : LAG_MS);
  return { ...before, said, measured: runs ? { spent, since } : { spent }, turn: lead.turn };
}

export function tellTime(next: NextLife, play: InPlay, keys: readonly Hex[], asks = false): void {
  const seats = play.seatClocks?.map((clock, seat) => {
    const watch = isHeld(play, seat) ? shownWatch(play, clock, next.now) : clock.measured;
    return { spent: spentAt(watch, next.now), isRunning: watch.since !== undefined, moves: clock.moves };
  });
  if (seats) tell(next, { type: 'time', seats, asks }, keys);
}

export function hearTime(next: NextLife, { seats, asks }: LobbyMessageOf<'time'>, from: Hex): void {
  const { phase, now } = next;
  if (!('views' in phase) || phase.outcome) return;
  const holders = holdersOf(phase.record);
  const seatClocks = phase.seatClocks?.map((clock, seat): SeatClock => {
    if (!seats[seat]) return clock;
    const { spent, isRunning, moves } = seats[seat];
    if (holders[seat] === from) {
      // No seat has made more moves than the game has had steps.
      const earned = Math.min(moves, leadOf(phase).turn + 1);
      return { ...clock, said: { spent, since: isRunning ? now : undefined }, moves: earned };
    }
    const surcharge = spent - spentAt(clock.measured, now);
    const isMore = isHeld(phase, seat) && surcharge > (clock.surcharges?.[from] ?? 0);
    return isMore ? { ...clock, surcharges: { ...clock.surcharges, [from]: surcharge } } : clock;
  });
  const play = { ...phase, seatClocks };
  const isSurcharged = phase.views.some(({ seat }) => seatClocks?.[seat] !== phase.seatClocks?.[seat]);
  next.phase = play;
  if (asks || isSurcharged) tellTime(next, play, [from]);
}

/** A seat held here gives up when its own clock runs out. Another client's that has not done so is put out. */
function callTime(next: NextLife, play: InPlay): void {
  const lead = leadOf(play);
  const overdue = without(overdueSeats(play, next.now), union(lead.out, lead.resigned));
  if (overdue === NOBODY || hasStopped(play)) return;
  const own = play.views.filter(({ seat, canResign }) => canResign && has(overdue, seat));
  if (own.length > 0) tellTime(next, play, othersOf(play.record));
  for (const { seat } of own) next.effects.push({ type: 'flag', seat });
  const seats = seatList(overdue)
    .filter((seat) => !isHeld(play, seat))
    .map(only)
    .reduce(union, NOBODY);
  if (own.length > 0 || isCutOff(next, play, seats) || !isMailSettled(next, play)) return;
  for (const { seat, canPutOut, wish } of play.views)
    if (canPutOut && without(seats, wish) !== NOBODY) next.effects.push({ type: 'put-out', seat, seats });
}

/** Starts and stops the clocks as the views call for. `lastAwake` is the time of the event before. */
export function keepTime(next: NextLife, lastAwake: number, isTick: boolean): void {
  const { phase } = next;
  if (!('views' in phase) || !phase.seatClocks) return;
  const before = phase.seatClocks;
  const seatClocks = before.map((clock, seat) => {
    const view = phase.views.find((own) => own.seat === seat);
    return view ? timeOwn(next, phase, view, clock) : timeOther(next, phase, seat, clock, lastAwake);
  });
  const play = { ...phase, seatClocks };
  const changed = [...seatClocks.keys()].filter((seat) => seatClocks[seat] !== before[seat]);
  next.phase = play;
  // Stored, so that a reload gains no time. The others will say again what they have spent.
  if (changed.some((seat) => isHeld(play, seat) || hasStopped(play))) amend(next, { seatClocks });
  if (changed.length > 0) tellTime(next, play, othersOf(play.record));
  if (isTick && phase.name === 'playing') callTime(next, play);
}
