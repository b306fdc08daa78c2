import type { Seat } from '../../src/index.ts';
import type { GameStatus, GameSummary } from '../model/summary.ts';
import type { HeldSeat, TableRecord } from '../model/table-record.ts';
import { roomIdOf } from '../network/share-link.ts';
import type { SeatView } from '../session/view.ts';

/** -1 for a guest that has not been told its seat yet. */
export function seatIn({ start, lobby, guest }: TableRecord, { entry }: HeldSeat): Seat {
  const entries = start?.terms.seats ?? lobby?.seats.map((occupant) => occupant?.entry);
  return entries?.findIndex((other) => other?.key === entry.key) ?? guest?.seat ?? -1;
}

/** The seats that people play at this client. */
export function seatsOfPeople(record: TableRecord): Seat[] {
  const seats = record.held.filter(({ bot }) => !bot).map((held) => seatIn(record, held));
  return seats.filter((seat) => seat >= 0).sort();
}

export function statusOf({ away, swept, start }: TableRecord): GameStatus {
  if (away) return 'moved';
  if (swept) return 'finished';
  return start ? 'running' : 'waiting';
}

function namesIn({ start, lobby, guest }: TableRecord): string[] {
  const seats = start?.terms.seats ?? lobby?.seats.map((occupant) => occupant?.entry) ?? guest?.seats ?? [];
  return seats.map((seat) => seat?.name ?? '');
}

export function summaryOf(record: TableRecord, views: readonly SeatView[] = []): GameSummary {
  const { id, created, meeting, proposal } = record;
  const { game, options, chainId, stake } = proposal;
  const mine = seatsOfPeople(record);
  const view: SeatView | undefined = views.find(({ seat }) => mine.includes(seat)) ?? views[0];
  return {
    version: 1,
    id,
    room: meeting ? roomIdOf(meeting.secret) : '',
    status: statusOf(record),
    game,
    options,
    chainId,
    stake,
    names: namesIn(record),
    mine,
    created,
    phase: view?.phase,
    turn: view?.turn ?? 0,
    myTurn: views.some(({ seat, canChoose }) => canChoose && mine.includes(seat)),
    deadline: view?.secondsLeft === undefined ? undefined : Date.now() + 1000 * view.secondsLeft,
    ending: view?.ending,
    owed: views.reduce((sum, { owed }) => sum + owed, 0n),
  };
}
