// A table's own keys by mail. A live table starts only with everyone here, and so mails none.
import type { Hex } from 'viem';
import type { KeyChain } from '../../../src/proving/table-keys/key-chain.ts';
import { isLive } from '../../model/limits.ts';
import type { TableRecord } from '../../model/table-record.ts';
import { endsInOwn, isSharingKeys, needsOwnKeys } from './keys.ts';
import type { Life } from './life.ts';
import { othersOf, recordOf } from './phases.ts';

/** With no `chain`, it frees the relay's space. One that is not `isNeeded` only replaces an earlier one. */
export interface KeysMail {
  /** None for all who hold the link. */
  readonly to?: Hex;
  readonly chain?: KeyChain;
  readonly isNeeded: boolean;
}

function mailsKeys(record: TableRecord): boolean {
  return needsOwnKeys(record) && !isLive(record.proposal);
}

/** Whose chains this client reads, besides its own. */
export function keySenders(record: TableRecord): Hex[] | undefined {
  if (!mailsKeys(record)) return undefined;
  return record.start ? [] : othersOf(record).filter((key) => !record.lobby?.contributors?.includes(key));
}

/** The host's chain waits beside its invitation, so that a guest contributes on the visit on which it accepts. */
export function keysMail(life: Life, isAway: (key: Hex) => boolean): KeysMail | undefined {
  const record = recordOf(life.phase);
  if (!record?.meeting || !mailsKeys(record)) return undefined;
  const { lobby, keys, meeting, start, calledOff, swept } = record;
  if (calledOff || swept || (start && !lobby)) return { isNeeded: false };
  if (lobby) {
    // Whether all have signed the terms is known only while the sessions are open.
    if (start && record.funded && !('views' in life.phase)) return undefined;
    const isDone = 'views' in life.phase && !isSharingKeys(life);
    return isDone ? { isNeeded: false } : keys && { chain: keys, isNeeded: true };
  }
  return endsInOwn(record)
    ? { to: meeting.hostKey, chain: keys, isNeeded: isAway(meeting.hostKey) }
    : undefined;
}
