// What a table has to say to clients that are away. It is worked out afresh from the record, so none of it can be lost.
import type { Hex } from 'viem';
import type { TableRecord } from '../../model/table-record.ts';
import type { Interest } from '../../network/mailbox.ts';
import { joinRequest } from './guest.ts';
import { startMessage } from './host.ts';
import { keySenders } from './keys-mail.ts';
import { farewell } from './leaving.ts';
import type { Life } from './life.ts';
import type { LobbyMessage } from './messages.ts';
import { othersOf, recordOf } from './phases.ts';
import { rematchMessages } from './rematch.ts';
import { lobbySeats } from './seating.ts';

/** What a client leaves at the door. One that is not `isNeeded` only replaces an earlier one. */
export interface DoorMail {
  /** None for all who hold the link. */
  readonly to?: Hex;
  readonly messages: readonly LobbyMessage[];
  readonly isNeeded: boolean;
}

export function interestOf({ phase }: Life): Interest {
  const record = recordOf(phase);
  if (!record) return { senders: [], door: 'anyone' };
  const keys = keySenders(record);
  if (record.lobby && !record.start) return { senders: [], door: 'anyone', keys };
  // A guest that gives up before it has the terms says so at the door.
  return { senders: othersOf(record), door: record.lobby || !record.start ? 'senders' : undefined, keys };
}

/** A host's invitation, which also tells each guest whether it has a seat, or a guest's wish for one. */
export function doorMail({ phase }: Life, isAway: (key: Hex) => boolean): DoorMail | undefined {
  const record = recordOf(phase);
  if (!record?.meeting) return undefined;
  const { meeting, lobby, proposal, calledOff, start, swept } = record;
  if (lobby) {
    const table: LobbyMessage = {
      type: 'table',
      salt: meeting.salt,
      proposal,
      seats: lobbySeats(lobby, () => false),
      keys: lobby.seats.map((occupant) => occupant?.entry.key),
      removed: [...lobby.removed],
    };
    return { messages: calledOff ? [table, farewell(record)] : [table], isNeeded: !swept };
  }
  if (start) return undefined;
  const hasSeat = phase.name === 'checking' || (phase.name === 'seated' && phase.yours !== undefined);
  return {
    to: meeting.hostKey,
    messages: [calledOff ? farewell(record) : joinRequest(record)],
    isNeeded: isAway(meeting.hostKey) && !hasSeat,
  };
}

/** For each other client of a table whose terms are final. `isOpening`: a seat may have yet to sign them. */
export function tableMail(record: TableRecord, isOpening: boolean): LobbyMessage[] {
  const { start, lobby, calledOff, spectators, swept } = record;
  if (calledOff) return [farewell(record)];
  return [
    ...(start && lobby && isOpening ? [startMessage(start)] : []),
    ...(spectators && !swept ? [{ type: 'spectators' } as const] : []),
    ...rematchMessages(record),
  ];
}
