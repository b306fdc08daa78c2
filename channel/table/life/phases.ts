// What follows from a table's phase. Nothing here changes it.
import type { Hex } from 'viem';
import { has, type SeatSet, seatList } from '../../../src/index.ts';
import { ClientError } from '../../model/client-error.ts';
import type { LobbySeat } from '../../model/proposal.ts';
import { seatsHeld, type TableRecord } from '../../model/table-record.ts';
import type { SeatView } from '../../session/view.ts';
import { holdersOf } from './holders.ts';
import type { InPlay, Life, LifePhase, Started } from './life.ts';
import { lobbySeats } from './seating.ts';

export const recordOf = (phase: LifePhase): TableRecord | undefined =>
  'record' in phase ? phase.record : undefined;

type StartedPhase = Extract<LifePhase, Started>;

/** Whether the terms are final, and the table is still open. */
export function isStarted(phase: LifePhase): phase is StartedPhase {
  return 'views' in phase || phase.name === 'loading' || phase.name === 'funding' || phase.name === 'joining';
}

/** Between clients with nothing at stake, a claim needs no chain. At one device it is there to show a dispute. */
export function putsOut({ proposal, meeting }: TableRecord): boolean {
  return proposal.stake === 0n && meeting !== undefined;
}

export const ownKeyOf = ({ held }: TableRecord): Hex => held[0].entry.key;

/** The keys of the other clients that this one knows to have a seat. */
export function othersOf(record: TableRecord): Hex[] {
  const { start, lobby, meeting } = record;
  const guests = lobby?.seats.flatMap((occupant) => (occupant?.kind === 'guest' ? occupant.entry.key : []));
  const keys = start ? holdersOf({ ...record, start }) : (guests ?? (meeting ? [meeting.hostKey] : []));
  return [...new Set(keys)].filter((key) => key !== ownKeyOf(record));
}

/** The seats as the lobby shows them. Whether a client is here, it can't say itself. */
export function seatsOf({ phase, peers }: Life): readonly LobbySeat[] {
  const record = recordOf(phase);
  if (record?.lobby) return lobbySeats(record.lobby, (key) => peers.includes(key));
  const hostKey = ('meeting' in phase ? phase.meeting : record?.meeting)?.hostKey;
  const online = peers.some((key) => key === hostKey);
  const seats = 'seats' in phase ? phase.seats : (record?.guest?.seats ?? []);
  // A table that was mailed counts every guest as away, its reader too.
  const yours = phase.name === 'seated' ? phase.yours : undefined;
  return seats.map((seat, at) => {
    if (at === yours) return { ...seat, online: true };
    return seat.kind === 'host' || seat.kind === 'bot' ? { ...seat, online } : seat;
  });
}

/** The views that this client's player acts through: those of people, or where there are none, of its bots. */
export function playersOf({ record, views, misbehaving }: InPlay): readonly SeatView[] {
  const honest = views.filter(({ seat }) => !has(misbehaving, seat));
  const mine = seatsHeld(record);
  const people = honest.filter(({ seat }) => mine.includes(seat));
  return [people, honest].find((some) => some.length > 0) ?? views;
}

/** The views that a claim is made for. Once its people are out or have resigned, a client claims for its bots. */
export function claimantsOf(play: InPlay): readonly SeatView[] {
  const isInGame = ({ seat, out, resigning }: SeatView): boolean =>
    !resigning && !has(out, seat) && !has(play.misbehaving, seat);
  const players = playersOf(play);
  return (players.some(isInGame) ? players : play.views).filter(isInGame);
}

/** Whether the seat plays on, or has a share in an ending that the chain has yet to pay. */
export function hasStakeInGame({ seat, out, hasConceded, expected }: SeatView): boolean {
  return Boolean(expected?.outcome.shares[seat]) || (!has(out, seat) && !hasConceded);
}

/** A view that still follows the game. One whose seat is out stays at the turn when it left. */
export function leadOf(play: InPlay): SeatView {
  const players = playersOf(play);
  return [...players, ...play.views].find(({ seat, out }) => !has(out, seat)) ?? players[0];
}

/** Whether any of these seats is out of reach while this client has no connection, so that the fault may be its own. */
export function isCutOff({ isConnected }: Life, play: InPlay, seats: SeatSet): boolean {
  const { routes } = leadOf(play);
  return !isConnected && seatList(seats).some((seat) => routes[seat] === 'gone');
}

/** Why the table has stopped, or what holds it up. */
export function troubleOf({ phase, jobs, notice }: Life): ClientError | undefined {
  if (phase.name === 'stopped') return phase.error;
  const failed = Object.values(jobs).find((state) => state !== 'running');
  const failures = 'views' in phase ? phase.views.map(({ failure }) => failure) : [];
  return failed?.error ?? failures.find((failure) => failure instanceof ClientError) ?? notice;
}
