// Giving a table up: close its sessions, store that, tell the others, empty its accounts, and only then delete it.

import type { Hex } from 'viem';
import { ClientError } from '../../model/client-error.ts';
import type { TableRecord } from '../../model/table-record.ts';
import { markSwept, type NextLife, stop, tell } from './draft.ts';
import type { PhaseNamed } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { whyNotLeave } from './permissions.ts';
import { othersOf, recordOf } from './phases.ts';

/** A table that was opened only to be deleted waits this long for the others, to tell them. */
const LINGER_MS = 2500;

export function farewell({ lobby }: TableRecord): LobbyMessage {
  return lobby ? { type: 'dismissed', reason: 'cancelled' } : { type: 'leave' };
}

export function sayFarewell(next: NextLife, record: TableRecord, keys?: readonly Hex[]): void {
  tell(next, farewell(record), keys);
}

/** Only for a table whose sessions are not open. */
export function callOff(next: NextLife, reason: ClientError): void {
  const record = recordOf(next.phase);
  if (!record) return void stop(next, reason);
  const calledOff = { code: reason.code, message: reason.message };
  next.phase = { name: 'leaving', record: { ...record, calledOff }, reason };
  next.notice = undefined;
  sayFarewell(next, record);
}

export function leave(next: NextLife, reason: ClientError, isDeleting = false): ClientError | undefined {
  const { phase } = next;
  if (phase.name === 'leaving' || phase.name === 'halting') return undefined;
  const refusal = whyNotLeave(phase, isDeleting);
  if (refusal) return refusal;
  if ('views' in phase) next.phase = { ...phase, name: 'halting', reason, isDeleting };
  else callOff(next, reason);
  return undefined;
}

/** The last signature on the opening may have come while the sessions closed. Then the game goes on. */
export function halted(next: NextLife, phase: PhaseNamed<'halting'>): void {
  const { record, reason, isDeleting } = phase;
  if (whyNotLeave(phase, isDeleting)) next.phase = { name: 'joining', record };
  else callOff(next, reason);
}

export function holdsMoney({ start, swept }: TableRecord): boolean {
  return start !== undefined && start.terms.chainId !== 0 && !swept;
}

/** A player who is not looking finds the table in the list, with the reason. */
export function finishLeaving(next: NextLife, { record, reason }: PhaseNamed<'leaving'>): void {
  const isEveryoneTold = record.meeting?.pasted || othersOf(record).every((key) => next.peers.includes(key));
  if (holdsMoney(record) || (!isEveryoneTold && !record.swept && next.now < next.openedAt + LINGER_MS))
    return;
  if (!next.isAttended && !record.swept) markSwept(next);
  stop(next, reason, next.isAttended);
}

/** Why a table ends whose other seats have left before it began. */
export function desertion({ start, departed = [], meeting }: TableRecord): ClientError {
  const name = start?.terms.seats.find(({ key }) => departed.includes(key))?.name || 'A guest';
  const what =
    meeting && departed.includes(meeting.hostKey) ? 'closed this table' : 'left without signing the terms';
  return new ClientError('cancelled', `${name} ${what}. Anything that you paid is back in your wallet.`);
}
