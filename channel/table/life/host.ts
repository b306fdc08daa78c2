// The host's side of the lobby.

import type { Hex } from 'viem';
import type { Seat } from '../../../src/index.ts';
import type { ClientError } from '../../model/client-error.ts';
import { isLive } from '../../model/limits.ts';
import type { HeldSeat, Start } from '../../model/table-record.ts';
import { amend, misuse, type NextLife, tell } from './draft.ts';
import { hearOffer } from './host-keys.ts';
import { areKeysMade, isChainOf } from './keys.ts';
import type { Life, PhaseNamed } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { ownKeyOf, recordOf, seatsOf } from './phases.ts';
import { freeSeat, occupy, seatGuest, seatOf } from './seating.ts';

type Hosting = PhaseNamed<'hosting'>;

/** A live game starts only with everyone here. Any other starts by mail. */
export function isFull(life: Life): boolean {
  const proposal = recordOf(life.phase)?.proposal;
  return seatsOf(life).every(({ kind, online }) =>
    proposal && !isLive(proposal) ? kind !== 'open' : online,
  );
}

export function startMessage(start: Start): LobbyMessage {
  return { type: 'start', ...start };
}

/** Says all that a guest needs, so that anything said before may have been lost. */
export function showTable(next: NextLife, keys: readonly Hex[]): void {
  const { meeting, lobby, proposal, start } = recordOf(next.phase) ?? {};
  if (!meeting || !lobby || !proposal) return;
  for (const key of keys) {
    const yours = seatOf(lobby, key);
    tell(next, { type: 'table', salt: meeting.salt, proposal, seats: [...seatsOf(next)], yours }, [key]);
    if (start && yours !== undefined) tell(next, startMessage(start), [key]);
  }
}

export function hearGuest(next: NextLife, phase: Hosting, message: LobbyMessage, from: Hex): void {
  const { record } = phase;
  if (message.type === 'keys')
    hearOffer(next, phase, { contributions: message.contributions, queries: message.queries }, from);
  const seat = seatOf(record.lobby, from);
  if (message.type === 'leave' && seat !== undefined)
    amend(next, { lobby: occupy(record.lobby, seat, undefined) });
  if (message.type !== 'join') return;
  const { name, account, payout } = message;
  const lobby = seatGuest(record.lobby, record.proposal, { name, key: from, account, payout }, message.seat);
  if (typeof lobby === 'string') tell(next, { type: 'dismissed', reason: lobby }, [from]);
  else if (lobby !== record.lobby) amend(next, { lobby });
}

export function free(next: NextLife, { record }: Hosting, seat: Seat): ClientError | undefined {
  const occupant = record.lobby.seats[seat];
  if (!occupant || occupant.kind === 'host' || occupant.entry.key === ownKeyOf(record))
    return misuse("Only a guest's seat or a further bot's can be freed.");
  const { key } = occupant.entry;
  amend(next, {
    lobby: freeSeat(record.lobby, seat),
    held: record.held.filter(({ entry }) => entry.key !== key),
  });
  tell(next, { type: 'dismissed', reason: 'removed' }, [key]);
  return undefined;
}

export function addBot(
  next: NextLife,
  { record }: Hosting,
  seat: Seat,
  bot: HeldSeat,
): ClientError | undefined {
  const { lobby, held } = record;
  if (!(seat in lobby.seats) || lobby.seats[seat]) return misuse('That seat is not open. Free it first.');
  amend(next, {
    lobby: occupy(lobby, seat, { kind: 'bot', entry: bot.entry, level: bot.bot }),
    held: [...held, bot],
  });
  return undefined;
}

export function askToStart(next: NextLife, phase: Hosting): ClientError | undefined {
  if (!isFull(next)) return misuse('The game starts once every seat is taken, and its player is here.');
  next.phase = { ...phase, mayStart: true };
  return undefined;
}

/** A guest may have gone, or been replaced, while the terms were drafted. */
export function fitsLobby(life: Life, phase: Hosting, start: Start): boolean {
  const { record } = phase;
  return (
    areKeysMade(record) && isChainOf(start.terms, record.keys) && isFull(life) && hasSamePlayers(phase, start)
  );
}

export function hasSamePlayers({ record }: Hosting, { terms }: Start): boolean {
  return terms.seats.every(({ key }, seat) => key === record.lobby.seats[seat]?.entry.key);
}
