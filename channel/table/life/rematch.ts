// Once every client has asked, the host opens a new table and sends its secret to the same players.
import type { Hex } from 'viem';
import type { ClientError } from '../../model/client-error.ts';
import { misuse, type NextLife, tell } from './draft.ts';
import type { Job, Started } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { othersOf, ownKeyOf } from './phases.ts';
import { standingOf } from './standing.ts';

export function changeRematch(next: NextLife, change: Partial<Started['rematch']>): void {
  const { phase } = next;
  if ('rematch' in phase) next.phase = { ...phase, rematch: { ...phase.rematch, ...change } };
}

export function askForRematch(next: NextLife, { record, rematch }: Started): ClientError | undefined {
  if (record.meeting?.pasted) return misuse('A game by copy and paste needs a new invitation.');
  if (!standingOf(next).actions.includes('rematch')) return misuse('Finish this game before a rematch.');
  changeRematch(next, { wanted: [...new Set([...rematch.wanted, ownKeyOf(record)])] });
  tell(next, { type: 'rematch' });
  return undefined;
}

export function repeatRematch(next: NextLife, { record, rematch }: Started, keys?: readonly Hex[]): void {
  if (rematch.wanted.includes(ownKeyOf(record))) tell(next, { type: 'rematch' }, keys);
  const secret = record.lobby && rematch.next?.secret;
  if (secret) tell(next, { type: 'next', secret }, keys);
}

export function hearRematch(next: NextLife, message: LobbyMessage, from: Hex): void {
  if (!('rematch' in next.phase)) return;
  const { record, rematch } = next.phase;
  if (message.type === 'rematch') changeRematch(next, { wanted: [...new Set([...rematch.wanted, from])] });
  const isInvited = from === record.meeting?.hostKey && rematch.wanted.includes(ownKeyOf(record));
  if (message.type === 'next' && isInvited)
    changeRematch(next, { invitation: rematch.invitation ?? message.secret });
}

/** Someone who has gone asks again on their return, so no table is opened for an empty chair. */
export function lapseRematch(next: NextLife, { record, rematch }: Started): void {
  changeRematch(next, {
    wanted: rematch.wanted.filter((key) => key === ownKeyOf(record) || next.peers.includes(key)),
  });
}

export function rematchJob({ record, rematch }: Started): Job | undefined {
  const { wanted, invitation, next } = rematch;
  const isAgreed = record.lobby
    ? [ownKeyOf(record), ...othersOf(record)].every((key) => wanted.includes(key))
    : invitation;
  return isAgreed && !next ? { job: 'rematch', record, invitation } : undefined;
}
