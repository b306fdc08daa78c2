// Once every client has asked, the host opens a new table and sends its secret to the same players.
import type { Hex } from 'viem';
import type { ClientError } from '../../model/client-error.ts';
import { lingeringMs, type Rematch, type TableRecord } from '../../model/table-record.ts';
import { amend, misuse, type NextLife, tell } from './draft.ts';
import type { Job, Life, Started } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { othersOf, recordOf } from './phases.ts';
import { standingOf } from './standing.ts';

export function changeRematch(next: NextLife, change: Rematch): void {
  amend(next, { rematch: { ...recordOf(next.phase)?.rematch, ...change } });
}

export function askForRematch(next: NextLife, { record }: Started): ClientError | undefined {
  if (record.meeting?.pasted) return misuse('A game by copy and paste needs a new invitation.');
  if (!standingOf(next).actions.includes('rematch')) return misuse('Finish this game before a rematch.');
  changeRematch(next, { askedAt: next.now });
  tell(next, { type: 'rematch' });
  return undefined;
}

export function rematchMessages({ rematch, lobby }: TableRecord): LobbyMessage[] {
  const secret = lobby && rematch?.next?.secret;
  return [
    ...(rematch?.askedAt === undefined ? [] : [{ type: 'rematch' } as const]),
    ...(secret ? [{ type: 'next', secret } as const] : []),
  ];
}

export function repeatRematch(next: NextLife, keys?: readonly Hex[]): void {
  const record = recordOf(next.phase);
  for (const message of record ? rematchMessages(record) : []) tell(next, message, keys);
}

export function hearRematch(
  next: NextLife,
  { meeting, rematch = {} }: TableRecord,
  message: LobbyMessage,
  from: Hex,
): void {
  const { wanted = [], invitation } = rematch;
  if (message.type === 'rematch' && !wanted.includes(from))
    changeRematch(next, { wanted: [...wanted, from] });
  if (message.type === 'next' && from === meeting?.hostKey && !invitation)
    changeRematch(next, { invitation: message.secret });
}

/** A wish that nobody answers lapses, so that looking at an old game never stakes a new one. */
export function lapseRematch(next: NextLife, record: TableRecord): void {
  const { askedAt = Infinity, next: table } = record.rematch ?? {};
  if (!table && next.now >= askedAt + lingeringMs(record)) changeRematch(next, { askedAt: undefined });
}

/** Only while the player looks, since the new game may start at once. */
export function rematchJob({ isAttended }: Life, { record }: Started): Job | undefined {
  const { askedAt, wanted = [], invitation, next } = record.rematch ?? {};
  const isAgreed = record.lobby ? othersOf(record).every((key) => wanted.includes(key)) : invitation;
  return isAttended && askedAt !== undefined && isAgreed && !next
    ? { job: 'rematch', record, invitation }
    : undefined;
}
