import { blank, filled, isAccepted, type Knowledge } from '../../src/index.ts';
import { checkHiding, hideTroops, type Opening, sum } from './fog.ts';
import { MAPS } from './maps.ts';
import { type Board, type March, MOST_TERRITORIES, MOST_TROOPS, Orders } from './state.ts';

export type Known = Knowledge<Board, Opening>;

/** What a player chooses in a round. `deploy` and `hide` are troops by territory. */
export interface Plan {
  deploy: number[];
  hide: number[];
  marches: March[];
}

export function emptyPlan(): Plan {
  return { deploy: filled(MOST_TERRITORIES, 0), hide: filled(MOST_TERRITORIES, 0), marches: [] };
}

/** Why a plan can't be sealed: it has no encoding, or no proof. All else is left to the reveal to cut down. */
export function refusalOf(
  { state, seat, opening }: Known,
  { deploy, hide, marches }: Plan,
): string | undefined {
  const map = MAPS[state.map];
  const isCount = (count: number): boolean => Number.isInteger(count) && count >= 0;
  const isOnMap = (at: number): boolean => isCount(at) && at < map.size;
  if (![...deploy, ...hide, ...marches.map(({ troops }) => troops)].every(isCount)) return 'not-a-count';
  if (marches.length > map.marches) return 'too-many-marches';
  const used = [deploy, hide].flatMap((counts) => counts.flatMap((count, at) => (count > 0 ? [at] : [])));
  if (![...used, ...marches.flatMap(({ from, to }) => [from, to])].every(isOnMap)) return 'unknown-territory';
  const verdict = checkHiding(state, seat, sum(hide));
  if (!isAccepted(verdict)) return verdict;
  const result = hideTroops.run(opening, hideTroops.factsOf(state, seat), { hide: hiddenOf({ hide }) }, {});
  return typeof result === 'string' ? result : undefined;
}

/** A count for every territory, also of a plan that lists fewer. */
export function hiddenOf({ hide }: Pick<Plan, 'hide'>): number[] {
  return filled(MOST_TERRITORIES, 0).map((_, at) => hide[at] ?? 0);
}

/** The plan's public part. The rules would cut any count past 63 anyway. */
export function ordersOf({ deploy, hide, marches }: Plan): Orders {
  const orders = blank(Orders);
  orders.troops = orders.troops.map((_, at) => Math.min(MOST_TROOPS, deploy[at] ?? 0));
  orders.hidden = sum(hide);
  for (const [rank, { from, to, troops }] of marches.entries()) {
    orders.marches[rank] = { from, to, troops: Math.min(MOST_TROOPS, troops) };
  }
  return orders;
}
