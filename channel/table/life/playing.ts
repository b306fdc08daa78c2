// A table from its final terms to its payout.

import type { Hex } from 'viem';
import { NOBODY, only, type Seat, union } from '../../../src/index.ts';
import { ClientError } from '../../model/client-error.ts';
import type { Outcome } from '../../model/ending.ts';
import type { Start, TableRecord } from '../../model/table-record.ts';
import type { SeatView } from '../../session/view.ts';
import { claimIfDue } from './claims.ts';
import { clockAfter, waitOf } from './clock.ts';
import { followDelivery, signingsOf } from './delivery.ts';
import { amend, misuse, type NextLife, stop, tell } from './draft.ts';
import { showTable } from './host.ts';
import { desertion, leave } from './leaving.ts';
import type { InPlay, LifePhase, PhaseNamed, Started } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { isUncommitted } from './permissions.ts';
import { leadOf, othersOf } from './phases.ts';
import { hearRematch, lapseRematch, repeatRematch } from './rematch.ts';
import { standingOf } from './standing.ts';
import { hearTime, reopenedClocks, tellTime } from './timekeeping.ts';

type Playing = PhaseNamed<'playing' | 'sweeping' | 'over'>;

/** A reserve takes a dozen requests, which would slow a table that is still loading. A call that is due sooner pays for itself. */
const RESERVE_DELAY_MS = 1500;

export function begin(next: NextLife, record: TableRecord, start: Start): void {
  next.phase = {
    name: 'loading',
    record: { ...record, start, funded: start.terms.stake === 0n },
  };
  next.notice = undefined;
  showTable(next, next.peers);
}

export function joined(next: NextLife, started: Started, views: readonly SeatView[]): void {
  const { record, remembered } = started;
  const { stake, chainId } = record.proposal;
  const { now } = next;
  const play: InPlay = {
    ...started,
    views,
    joinedAt: now,
    clock: { wait: '', since: now, goneSince: [], skew: 0 },
    seatClocks: reopenedClocks(started),
    dispatch: { signings: signingsOf(views), delivery: 'unsent', since: now },
    // With no stake there is nothing to lose before the reserve arrives, so the first move does not wait for it.
    reserveAt: stake === 0n && chainId !== 0 ? now + RESERVE_DELAY_MS : undefined,
    misbehaving: NOBODY,
    outcome: remembered?.outcome,
  };
  const lead = leadOf(play);
  // A reload must not give anyone more time.
  const isSameWait =
    remembered?.turn === lead.turn &&
    remembered.awaitedFor === lead.waitingOn &&
    (remembered.stage === lead.phase || lead.phase === 'ending');
  const since = (isSameWait && remembered.since) || now;
  const clock = clockAfter({ ...play.clock, wait: waitOf(lead), since }, undefined, lead, now);
  const dispatch = isSameWait
    ? {
        ...play.dispatch,
        since,
        delivery: remembered.delivery ?? (remembered.isInFlight ? 'unsent' : 'reached'),
      }
    : play.dispatch;
  seeViews(next, { ...play, clock, dispatch, name: record.swept ? 'over' : 'playing' }, views);
  tellTime(next, play, othersOf(record), true);
}

export function seeViews(next: NextLife, phase: Playing, views: readonly SeatView[]): void {
  const lead = leadOf({ ...phase, views });
  const outcome = phase.outcome ?? lead.outcome ?? views.find((view) => view.outcome)?.outcome;
  next.phase = { ...phase, views, outcome, clock: clockAfter(phase.clock, leadOf(phase), lead, next.now) };
  // With a full disk the sessions can still refute, so only a lost lease stops them.
  for (const { failure } of views)
    if (failure instanceof ClientError && failure.code === 'elsewhere') stop(next, failure);
}

/** What seats that are out have seen as spectators. With a chain, they hear it from there. */
export function hearOutcome(next: NextLife, phase: Extract<LifePhase, InPlay>, outcome: Outcome): void {
  if (phase.outcome || phase.views.some(({ usesChain }) => usesChain)) return;
  next.phase = { ...phase, outcome };
  // Only the table's summary holds it, and that is stored with a change to the record.
  amend(next, { finishedAt: next.now });
}

export function greet(next: NextLife, started: Started, key: Hex): void {
  showTable(next, [key]);
  if (started.record.spectators) tell(next, { type: 'spectators' }, [key]);
  repeatRematch(next, [key]);
  if ('views' in next.phase) tellTime(next, next.phase, [key]);
}

export function hearSeat(next: NextLife, { record }: Started, message: LobbyMessage, from: Hex): void {
  // A stranger's message may have been waiting while the seats were bound.
  if (!othersOf(record).includes(from)) return;
  const { departed = [], spectators, server } = record;
  const isFarewell = message.type === 'leave' || message.type === 'dismissed';
  if (isFarewell && !departed.includes(from)) amend(next, { departed: [...departed, from] });
  if (message.type === 'spectators' && server && !spectators) amend(next, { spectators: true });
  if (message.type === 'time') hearTime(next, message, from);
  hearRematch(next, record, message, from);
}

/** No player is in the watch room until one of them has asked for its link. */
export function share(next: NextLife, { record }: Started): ClientError | undefined {
  if (!record.server || !record.meeting)
    return misuse('Only a game that is played through a server can be watched.');
  if (!record.spectators) amend(next, { spectators: true });
  tell(next, { type: 'spectators' });
  return undefined;
}

export function undo(next: NextLife, { views }: InPlay, turn: number): ClientError | undefined {
  const isEarlier = Number.isInteger(turn) && turn >= 0 && views.every((view) => view.turn >= turn);
  if (!isEarlier || !standingOf(next).actions.includes('undo'))
    return misuse(
      'Only a running local game with no chain and no clock can go back, and only to an earlier turn.',
    );
  next.effects.push({ type: 'rewind', turn });
  return undefined;
}

export function misbehave(next: NextLife, phase: Playing, seat: Seat): ClientError | undefined {
  const { record, views, misbehaving } = phase;
  if (record.meeting || record.proposal.chainId === 0 || !views[seat])
    return misuse('A seat can misbehave only in a local game with a chain.');
  next.phase = { ...phase, misbehaving: union(misbehaving, only(seat)) };
  return undefined;
}

/** The game is marked as given up before its file exists, so that two devices never both hold it. */
export function exportSeats(next: NextLife): ClientError | undefined {
  if (!standingOf(next).actions.includes('export'))
    return misuse('A seat can be moved while its game is under way.');
  amend(next, { away: 'exported' });
  stop(next, new ClientError('moved', 'This game was moved to another device. Import its file there.'));
  return undefined;
}

/** Another copy of the seats is ahead. Their money is that copy's to collect. */
export function yieldSeats(next: NextLife, reason: ClientError): void {
  amend(next, { away: 'overtaken' });
  stop(next, reason);
}

/**
 * With no chain nothing closes a seat that is out, and it is done once the others need nothing from it. Nor does anything
 * close one whose own put-out crossed the others', so the table's outcome stands for all its seats.
 */
function isDone({ views, outcome }: InPlay): boolean {
  return views.every(
    ({ phase, released, usesChain }) =>
      phase === 'closed' || (!usesChain && (outcome || (phase === 'out' && released))),
  );
}

/** Does what has become due in a game whose terms are final. */
export function continueGame(next: NextLife, { record }: Started, isTick: boolean): void {
  lapseRematch(next, record);
  if ('views' in next.phase) next.phase = { ...next.phase, ...followDelivery(next, next.phase) };
  const { phase } = next;
  if (record.departed && isUncommitted(phase)) return void leave(next, desertion(record));
  if (phase.name !== 'playing') return;
  if (isDone(phase)) next.phase = { ...phase, name: 'sweeping' };
  // Those who are out watch the rest as spectators.
  else if (!record.spectators && phase.views.every((view) => view.phase === 'out')) share(next, phase);
  else if (isTick) claimIfDue(next, phase);
}
