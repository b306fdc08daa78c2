// The one function that says where a table stands.

import { NOBODY, seatsWith } from '../../../src/index.ts';
import { isLive } from '../../model/limits.ts';
import { shownNames } from '../../model/names.ts';
import type { Proposal } from '../../model/proposal.ts';
import { type Action, bareStanding, type Standing } from '../../model/standing.ts';
import { seatsHeld, type TableRecord } from '../../model/table-record.ts';
import { lobbyDelivery, mailTrouble } from './delivery.ts';
import { holdersOf } from './holders.ts';
import { keyProgress } from './keys-standing.ts';
import type { Life, LifePhase } from './life.ts';
import { moneyOf } from './money.ts';
import { whyNotLeave } from './permissions.ts';
import { ownKeyOf, recordOf, seatsOf, troubleOf } from './phases.ts';
import { playStanding } from './play-standing.ts';

const STAGES: Partial<Record<LifePhase['name'], Standing['stage']>> = {
  searching: 'searching',
  vetting: 'searching',
  invited: 'invited',
  seated: 'seating',
  hosting: 'seating',
  halting: 'leaving',
  leaving: 'leaving',
};

function namesOf(seats: readonly ({ name: string; kind?: string } | undefined)[]): string[] {
  return shownNames(seats.map((seat) => (seat?.kind === 'open' ? undefined : seat?.name)));
}

function returnWithin(proposal: Proposal): number | undefined {
  return isLive(proposal) ? undefined : Math.min(proposal.refuteWindow, proposal.moveWindow);
}

function rematchOf(record: TableRecord): Pick<Standing, 'rematch' | 'nextTable'> {
  const { start, rematch } = record;
  if (!start || !rematch) return { rematch: NOBODY, nextTable: undefined };
  const wanted = [...(rematch.wanted ?? []), rematch.askedAt !== undefined && ownKeyOf(record)];
  return {
    rematch: seatsWith(holdersOf({ ...record, start }).map((key) => wanted.includes(key))),
    nextTable: rematch.next?.id,
  };
}

/** What a record says by itself. */
export function recordStanding(record: TableRecord, stage: Standing['stage']): Standing {
  const { start, lobby, guest } = record;
  const seats = start?.terms.seats ?? lobby?.seats.map((occupant) => occupant?.entry) ?? guest?.seats ?? [];
  return {
    ...bareStanding(stage, namesOf(seats)),
    mine: seatsHeld(record),
    bots: seatsHeld(record, true),
    money: moneyOf(record),
    returnWithin: returnWithin(record.proposal),
    ...rematchOf(record),
  };
}

function lobbyStanding(life: Life, stage: Standing['stage']): Standing {
  const { phase } = life;
  const record = recordOf(phase);
  const seats = seatsOf(life);
  const yours = phase.name === 'seated' && !phase.record.held[0].bot ? phase.yours : undefined;
  return {
    ...(record ? recordStanding(record, stage) : bareStanding(stage, [])),
    ...(yours !== undefined && { mine: [yours] }),
    names: namesOf(seats),
    awaited: seatsWith(seats.map(({ kind }) => kind === 'open')),
    awaitedFor: 'player',
    isHost: record?.lobby !== undefined,
    delivery: lobbyDelivery(life),
    keys: keyProgress(life),
    trouble: [record?.lobby?.keyTrouble, mailTrouble(life)].filter(Boolean).join(' ') || undefined,
    ...('proposal' in phase && { returnWithin: returnWithin(phase.proposal) }),
    away: seatsWith(seats.map(({ kind, online }) => kind !== 'open' && !online)),
  };
}

function phaseStanding(life: Life): Standing {
  const { phase } = life;
  const record = recordOf(phase);
  if (record?.away) return recordStanding(record, 'moved');
  if (record?.calledOff && record.swept)
    return { ...recordStanding(record, 'cancelled'), trouble: record.calledOff.message };
  const stage = STAGES[phase.name] ?? 'starting';
  if (!record?.start) return lobbyStanding(life, stage);
  if (stage === 'leaving') return recordStanding(record, stage);
  if ('views' in phase) return playStanding(life, phase, recordStanding(record, stage));
  const remembered = 'remembered' in phase && record.funded ? phase.remembered : undefined;
  // Until its sessions are open a table says what it said last, and a game that may have begun counts as at risk.
  if (remembered && !['seating', 'starting', 'leaving', 'wiped', 'moved'].includes(remembered.stage))
    return {
      ...remembered,
      actions: remembered.actions.filter((action) => action === 'rematch'),
      ...rematchOf(record),
      trouble: undefined,
    };
  const risk =
    record.funded && record.meeting && !record.swept && record.proposal.stake > 0n ? 'stake' : undefined;
  return { ...recordStanding(record, stage), outcome: remembered?.outcome, risk };
}

/** Whose move it is, what is firm and what is only asked for, the next deadline, the money, and what can be done. */
export function standingOf(life: Life): Standing {
  const { phase, isConnected } = life;
  if (phase.name === 'stopped') return phase.standing;
  const standing = phaseStanding(life);
  if (['leaving', 'cancelled', 'moved'].includes(standing.stage)) {
    const actions: Action[] = standing.stage === 'leaving' ? [] : ['delete'];
    return { ...standing, actions, trouble: standing.trouble ?? troubleOf(life)?.message };
  }
  const actions = [...standing.actions];
  if (phase.name === 'invited') actions.push('accept');
  if (!whyNotLeave(phase, false)) actions.push('leave');
  if (!whyNotLeave(phase, true)) actions.push('delete');
  return {
    ...standing,
    actions,
    isOffline: !isConnected,
    trouble: troubleOf(life)?.message ?? standing.trouble ?? mailTrouble(life),
  };
}
