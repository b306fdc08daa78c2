import type { Hex } from 'viem';
import type { Seat } from '../../../src/index.ts';
import { cleanName } from '../../model/names.ts';
import type { LobbySeat, Proposal } from '../../model/proposal.ts';
import type { Lobby, Occupant } from '../../model/table-record.ts';
import type { SeatTerms } from '../../model/terms.ts';
import type { Dismissal } from './messages.ts';

const REMOVED_REMEMBERED = 32;

export function seatOf(lobby: Lobby, key: Hex): Seat | undefined {
  const seat = lobby.seats.findIndex((occupant) => occupant?.entry.key === key);
  return seat < 0 ? undefined : seat;
}

export function occupy(lobby: Lobby, seat: Seat, occupant: Occupant | undefined): Lobby {
  return { ...lobby, seats: lobby.seats.with(seat, occupant) };
}

/** A guest that asks again keeps the seat that it has. */
export function seatGuest(
  lobby: Lobby,
  proposal: Proposal,
  entry: SeatTerms,
  wanted?: Seat,
): Lobby | Dismissal {
  if (seatOf(lobby, entry.key) !== undefined) return lobby;
  if (lobby.removed.includes(entry.key)) return 'removed';
  const firstOpen = lobby.seats.findIndex((occupant) => !occupant);
  if (firstOpen < 0) return 'full';
  const seat = wanted ?? firstOpen;
  if (seat >= lobby.seats.length || lobby.seats[seat]) return 'taken';
  const account = entry.account.toLowerCase();
  const isUnsound =
    entry.name !== cleanName(entry.name) ||
    BigInt(account) === 0n ||
    (proposal.chainId !== 0 && BigInt(entry.payout) === 0n) ||
    lobby.seats.some((occupant) => occupant?.entry.account.toLowerCase() === account);
  return isUnsound ? 'unsound' : occupy(lobby, seat, { kind: 'guest', entry });
}

/** Opens the seat, and keeps its guest from taking one again under the same key. */
export function freeSeat(lobby: Lobby, seat: Seat): Lobby {
  const occupant = lobby.seats[seat];
  const removed = occupant?.kind === 'guest' ? [...lobby.removed, occupant.entry.key] : lobby.removed;
  return { ...occupy(lobby, seat, undefined), removed: removed.slice(-REMOVED_REMEMBERED) };
}

export function lobbySeats(lobby: Lobby, isOnline: (key: Hex) => boolean): LobbySeat[] {
  return lobby.seats.map((occupant) => {
    if (!occupant) return { kind: 'open', name: '', online: false };
    const { kind, entry, level } = occupant;
    const online = kind !== 'guest' || isOnline(entry.key);
    // The host contributes first, for all the seats that it holds.
    const hasContributed = lobby.contributors && (kind !== 'guest' || lobby.contributors.includes(entry.key));
    return { kind, name: entry.name, level, online, hasContributed };
  });
}
