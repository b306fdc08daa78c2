import type { Hex } from 'viem';
import { ClientError } from '../../model/client-error.ts';
import type { Standing } from '../../model/standing.ts';
import type { TableRecord } from '../../model/table-record.ts';
import type { Life, TableEffect } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { recordOf } from './phases.ts';
import { recordStanding, standingOf } from './standing.ts';

/** The next life while one event is handled. Its fields are replaced, never changed in place. */
export type NextLife = { -readonly [Key in keyof Life]: Life[Key] } & { readonly effects: TableEffect[] };

/** A handler returns one of these to refuse a request, before it has changed anything. */
export function misuse(problem: string): ClientError {
  return new ClientError('usage', problem);
}

export function tell(next: NextLife, message: LobbyMessage, keys: readonly Hex[] = next.peers): void {
  for (const to of keys) next.effects.push({ type: 'tell', to, message });
}

/** Changes the record, which is then stored before anything is told. */
export function amend(next: NextLife, change: Partial<TableRecord>): void {
  const { phase } = next;
  if ('record' in phase) next.phase = Object.assign({ ...phase }, { record: { ...phase.record, ...change } });
}

/** Nothing more is proved at this table, and its terms hold all that verifying needs. */
export function markSwept(next: NextLife): void {
  amend(next, { swept: true, keys: undefined });
}

/** What the list says of a table that is no longer open. */
function lastStanding(life: Life, { code, message }: ClientError): Standing {
  const standing = standingOf(life);
  const record = recordOf(life.phase);
  if (record && code === 'wiped')
    return {
      ...recordStanding(record, 'wiped'),
      outcome: standing.outcome,
      money: undefined,
      actions: ['delete'],
    };
  if (standing.stage === 'cancelled') return standing;
  return { ...standing, trouble: ['usage', 'elsewhere', 'moved'].includes(code) ? undefined : message };
}

export function stop(next: NextLife, error: ClientError, removes = false): void {
  if (next.phase.name === 'stopped') return;
  next.phase = { name: 'stopped', error, record: recordOf(next.phase), standing: lastStanding(next, error) };
  next.effects.push({ type: 'close', removes });
}
