// A table's line in the list of games.
import { NOBODY, only, seatsWith } from '../../../src/index.ts';
import type { Phase } from '../../model/ending.ts';
import { roomIdOf } from '../../model/share-link.ts';
import { bareStanding, payoutsOf, type Standing } from '../../model/standing.ts';
import type { GameStatus, GameSummary, StoredSummary } from '../../model/summary.ts';
import type { TableRecord } from '../../model/table-record.ts';

const PHASES: Partial<Record<Standing['stage'], Phase>> = {
  opening: 'opening',
  funding: 'funding',
  playing: 'playing',
  claiming: 'playing',
  refuting: 'refuting',
  forced: 'forced',
  settling: 'ending',
  out: 'out',
  over: 'closed',
};

export function statusOf({ away, swept, start }: TableRecord): GameStatus {
  if (away) return 'moved';
  if (swept) return 'finished';
  return start ? 'running' : 'waiting';
}

export function summaryOf(record: TableRecord, standing: Standing): GameSummary {
  const { id, created, meeting, proposal } = record;
  const { game, options, chainId, stake } = proposal;
  const { stage, names, mine, turn, toChoose, deadline, outcome, money } = standing;
  return {
    version: 2,
    id,
    room: meeting ? roomIdOf(meeting.secret) : '',
    status: stage === 'wiped' ? 'finished' : statusOf(record),
    game,
    options,
    chainId,
    stake,
    names,
    mine,
    created,
    phase: PHASES[stage],
    turn,
    myTurn: toChoose !== NOBODY,
    deadline: deadline?.brings === 'claim' ? undefined : (deadline?.playOpensAt ?? deadline?.at),
    ending: outcome && { kind: outcome.kind, shares: outcome.shares },
    owed: money?.owed ?? 0n,
    standing,
  };
}

function firstVersionStage({ status, phase, ending }: StoredSummary): Standing['stage'] {
  if (status === 'moved') return 'moved';
  if (status === 'waiting') return 'seating';
  // That version marked the games of a wiped devnet as finished, with no ending.
  if (status === 'finished') return ending ? 'over' : 'wiped';
  if (phase === 'closed') return 'over';
  return phase === 'ending' ? 'settling' : (phase ?? 'starting');
}

/** A stored summary in today's format. The table stores a full one when it is next open. */
export function upgradeSummary(stored: StoredSummary): GameSummary {
  if (stored.version === 2) return stored;
  const { names, mine, turn, myTurn, stake, owed, status, room } = stored;
  const stage = firstVersionStage(stored);
  const outcome = stage === 'over' ? stored.ending : undefined;
  const isAtStake =
    status === 'running' && stake > 0n && !['starting', 'opening', 'out', 'over'].includes(stage);
  const place = status === 'finished' ? 'paid' : isAtStake ? 'adjudicator' : outcome ? 'returning' : 'unpaid';
  const atStake = isAtStake ? stake * BigInt(mine.length) : 0n;
  const standing: Standing = {
    ...bareStanding(stage, names),
    mine,
    turn,
    toChoose: myTurn ? only(mine[0]) : NOBODY,
    awaited: stage === 'seating' ? seatsWith(names.map((name) => name === '')) : NOBODY,
    outcome,
    money: stake > 0n ? { stake, place, atStake, owed, payouts: payoutsOf(stake, outcome) } : undefined,
    actions:
      outcome && status === 'finished'
        ? ['rematch', 'delete']
        : status !== 'running' || stake === 0n
          ? ['delete']
          : [],
    risk: isAtStake && room !== '' ? 'stake' : undefined,
  };
  return { ...stored, version: 2, ending: outcome, standing };
}
