import { has } from '../../../src/index.ts';
import type { Outcome } from '../../model/ending.ts';
import { type Money, payoutsOf } from '../../model/standing.ts';
import { followsSeat, type TableRecord } from '../../model/table-record.ts';
import type { SeatView } from '../../session/view.ts';
import { hasStakeInGame } from './phases.ts';

function placeOf(
  { funded, swept }: TableRecord,
  views: readonly SeatView[],
  outcome?: Outcome,
): Money['place'] {
  if (swept) return 'paid';
  if (outcome) return 'returning';
  if (views.some(({ paid, seat }) => has(paid, seat))) return 'adjudicator';
  return funded ? 'accounts' : 'unpaid';
}

/** Where the money of the seats held here is. With no views, as far as the record says. */
export function moneyOf(
  record: TableRecord,
  views: readonly SeatView[] = [],
  outcome?: Outcome,
): Money | undefined {
  const { stake } = record.proposal;
  if (stake === 0n) return undefined;
  const risked = views.filter((view) => has(view.paid, view.seat) && hasStakeInGame(view));
  const [first] = record.held;
  return {
    stake,
    place: placeOf(record, views, outcome),
    atStake: outcome ? 0n : stake * BigInt(risked.length),
    payouts: payoutsOf(stake, outcome),
    owed: views.reduce((sum, { owed }) => sum + owed, 0n),
    fixedPayout: followsSeat(first) ? undefined : first.entry.payout,
    hasMoved: record.moves !== undefined,
  };
}
