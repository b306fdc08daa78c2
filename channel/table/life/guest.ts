// A guest's side of the lobby. It trusts the host for nothing.

import { equalBytes } from '@noble/ciphers/utils.js';
import { type Hex, hexToBytes } from 'viem';
import type { Seat } from '../../../src/index.ts';
import { ClientError, type ClientErrorCode } from '../../model/client-error.ts';
import { cleanName } from '../../model/names.ts';
import { linkSecret } from '../../model/share-link.ts';
import { firstVersionFor, type HeldSeat, type TableRecord } from '../../model/table-record.ts';
import type { ClosedReason } from '../../network/handshake.ts';
import { checkedTerms, difference, refusal } from './checks.ts';
import { misuse, type NextLife, stop, tell } from './draft.ts';
import { hearChain, startOnceKeyed } from './guest-keys.ts';
import { needsOwnKeys } from './keys.ts';
import { callOff } from './leaving.ts';
import type { PhaseNamed } from './life.ts';
import type { Dismissal, LobbyMessage, LobbyMessageOf } from './messages.ts';
import { ownKeyOf } from './phases.ts';

type GuestPhase = PhaseNamed<'searching' | 'vetting' | 'invited' | 'seated' | 'checking'>;

const TURNED_AWAY: Record<Dismissal | ClosedReason, [ClientErrorCode, string]> = {
  full: ['full', 'This table is full. Ask for a link to watch it, or to a new table.'],
  finished: ['finished', 'This game is finished. Ask for a link to a new one.'],
  taken: ['full', 'Someone else took that seat first. Open the link again to take another.'],
  removed: ['removed', 'The host has freed your seat. Ask the host before you open the link again.'],
  cancelled: ['cancelled', 'The host has closed this table. Ask for a link to a new one.'],
  unsound: ['refused', "The host's client refuses your name or address. Open the link again."],
};

export function joinRequest({ held, guest }: TableRecord): LobbyMessage {
  const { name, account, payout } = held[0].entry;
  return { type: 'join', name, account, payout, seat: guest?.seat };
}

/** Why a mailed table that does not name this guest has no seat for it, if it has none. */
function dismissalIn(
  { seats, removed }: LobbyMessageOf<'table'>,
  record: TableRecord,
): Dismissal | undefined {
  const wanted = record.guest?.seat;
  if (removed?.includes(ownKeyOf(record))) return 'removed';
  if (seats.every(({ kind }) => kind !== 'open')) return 'full';
  return wanted !== undefined && seats[wanted]?.kind !== 'open' ? 'taken' : undefined;
}

function yoursIn({ yours, keys }: LobbyMessageOf<'table'>, record: TableRecord): Seat | undefined {
  const seat = keys?.indexOf(ownKeyOf(record)) ?? -1;
  return seat < 0 ? yours : seat;
}

function seeTable(next: NextLife, phase: GuestPhase, table: LobbyMessageOf<'table'>, from: Hex): void {
  const { proposal, salt, keys } = table;
  // A host that is here says the same itself, and knows who else is.
  if (keys && phase.name !== 'searching' && next.peers.includes(from)) return;
  const yours = phase.name === 'seated' ? yoursIn(table, phase.record) : undefined;
  const seats = table.seats.map((seat) => ({ ...seat, name: cleanName(seat.name) }));
  next.notice = undefined;
  if (phase.name === 'searching') {
    const { secret, pasted } = phase.visit;
    next.phase = {
      ...phase,
      name: 'vetting',
      meeting: { secret, salt, hostKey: from, pasted },
      proposal,
      seats,
    };
  } else {
    // A proposal never changes, so what the player accepts is what the player read.
    const changed =
      seats.length === phase.seats.length ? difference(phase.proposal, proposal) : 'number of seats';
    if (changed) return void callOff(next, refusal(`The host has changed the ${changed}.`));
    next.phase = phase.name === 'seated' ? { ...phase, seats, yours } : { ...phase, seats };
  }
  if (phase.name === 'seated' && yours === undefined) {
    const dismissal = keys && dismissalIn(table, phase.record);
    if (dismissal) callOff(next, new ClientError(...TURNED_AWAY[dismissal]));
    else tell(next, joinRequest(phase.record), [from]);
  }
  if ('visit' in phase && seats.every(({ kind }) => kind !== 'open'))
    stop(next, new ClientError(...TURNED_AWAY.full));
}

function seeStart(next: NextLife, phase: PhaseNamed<'seated'>, offered: LobbyMessageOf<'start'>): void {
  const { record, proposal, seats, meeting } = phase;
  const terms = checkedTerms(offered.terms, {
    proposal,
    seats: seats.length,
    entry: record.held[0].entry,
    seat: record.guest?.seat,
    hostKey: meeting.hostKey,
  });
  if (typeof terms === 'string') return void callOff(next, refusal(terms));
  if (terms.deltas && !needsOwnKeys(record))
    return void callOff(next, refusal('The terms change the verifying keys that you accepted.'));
  startOnceKeyed(next, phase, { terms, heldByHost: offered.heldByHost, watchSalt: offered.watchSalt });
}

/** The link's secret is a hash of the host's key, so nobody else who holds the link can pose as the host. */
function isFromHost(phase: GuestPhase, message: LobbyMessage, from: Hex): boolean {
  if (phase.name !== 'searching') return from === phase.meeting.hostKey;
  return (
    message.type === 'table' &&
    equalBytes(linkSecret('play', hexToBytes(from), message.salt), phase.visit.secret)
  );
}

export function hearHost(next: NextLife, phase: GuestPhase, message: LobbyMessage, from: Hex): void {
  if (!isFromHost(phase, message, from)) return;
  if (message.type === 'dismissed') callOff(next, new ClientError(...TURNED_AWAY[message.reason]));
  else if (message.type === 'table' && phase.name !== 'checking') seeTable(next, phase, message, from);
  else if (message.type === 'start' && phase.name === 'seated') seeStart(next, phase, message);
  else if (message.type === 'keys' && phase.name === 'seated')
    hearChain(next, phase, { contributions: message.contributions, queries: message.queries });
}

/** Anyone with the link can say that the table is closed, so only the host's word takes a seat away. */
export function turnedAway(next: NextLife, reason: ClosedReason, from?: Hex): void {
  const { phase } = next;
  const error = new ClientError(...TURNED_AWAY[reason]);
  if (phase.name === 'searching') stop(next, error);
  if (!('meeting' in phase) || phase.name === 'checking') return;
  if (from === phase.meeting.hostKey) callOff(next, error);
  else next.notice = error;
}

export function accept(next: NextLife, held: HeldSeat, wanted?: Seat): ClientError | undefined {
  if (next.phase.name !== 'invited') return misuse('There is no proposal to accept just now.');
  const { visit, meeting, proposal, seats } = next.phase;
  const open = seats.flatMap(({ kind }, seat) => (kind === 'open' ? [seat] : []));
  const seat = wanted ?? (open.length === 1 ? open[0] : undefined);
  if (seat !== undefined && !open.includes(seat)) return misuse('That seat is not open. Pick another.');
  const { id, server } = visit;
  const record: TableRecord = {
    version: firstVersionFor(proposal),
    id,
    created: next.now,
    proposal,
    held: [held],
    meeting,
    server,
    guest: { seats, seat },
  };
  next.phase = { name: 'seated', record, meeting, proposal, seats };
  tell(next, joinRequest(record), [meeting.hostKey]);
  return undefined;
}
