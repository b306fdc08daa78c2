import { copy, isAccepted } from '../../src/index.ts';
import { sum } from './fog.ts';
import { allowanceOf } from './holdings.ts';
import { MAPS } from './maps.ts';
import { chanceToTake } from './odds.ts';
import { checkMarch, placeOrders, reinforce } from './orders.ts';
import { type Known, ordersOf, type Plan } from './plan.ts';
import { marchingTroops } from './resolve.ts';
import { Board, MOST_TROOPS } from './state.ts';
import { countOf } from './words.ts';

export interface MarchForecast {
  /** How many would set out, and the most that could. */
  readonly troops: number;
  readonly most: number;
  /** The chance that the plan's attacks on its goal beat the troops in sight; undefined for a transfer. */
  readonly chance?: number;
  /** The ranks of those attacks. */
  readonly together: readonly number[];
}

export interface Forecast {
  /** The board once the plan's open troops are deployed. */
  readonly deployed: Board;
  readonly unspent: number;
  readonly marches: readonly MarchForecast[];
  /** A sentence for each thing that the rules would cut down or drop. */
  readonly warnings: readonly string[];
}

const DROPPED: Readonly<Record<string, string>> = {
  'no-troops': 'it has no troops',
  'not-yours': 'you don’t hold its source',
  'lone-troop': 'its source needs a second open troop',
  'no-border': 'the two don’t border',
};

/** What the rules would make of a plan if nobody else gave an order. */
export function forecast({ state, seat, opening }: Known, plan: Plan): Forecast {
  const { names } = MAPS[state.map];
  const warnings: string[] = [];
  const deployed = copy(Board, state);
  placeOrders(deployed, seat, ordersOf(plan));

  const board = copy(Board, deployed);
  for (const [at, name] of names.entries()) {
    const territory = board.territories[at];
    const mustered = territory.isInvolved ? opening.hidden[at] + plan.hide[at] : 0;
    reinforce(territory, mustered);
    const lost = state.territories[at].troops + plan.deploy[at] + mustered - territory.troops;
    const why = territory.troops === MOST_TROOPS ? `it holds only ${MOST_TROOPS}` : 'you can’t deploy them';
    if (lost > 0) warnings.push(`${countOf(lost, 'troop')} for ${name} would be lost: ${why}.`);
  }

  const columns = plan.marches.map((march) => {
    const label = `The march from ${names[march.from]} to ${names[march.to]}`;
    const verdict = checkMarch(deployed, seat, march);
    const most = marchingTroops(board, seat, { ...march, troops: MOST_TROOPS });
    const troops = isAccepted(verdict) ? marchingTroops(board, seat, march) : 0;
    if (!isAccepted(verdict)) warnings.push(`${label} would be dropped: ${DROPPED[verdict]}.`);
    else if (troops < march.troops) warnings.push(`${label} would be cut to ${countOf(troops, 'troop')}.`);
    const target = board.territories[march.to];
    board.territories[march.from].troops -= troops;
    if (target.owner === seat) target.troops += troops;
    return { troops, most };
  });
  const marches = plan.marches.map(({ to }, rank): MarchForecast => {
    const target = board.territories[to];
    if (target.owner === seat) return { ...columns[rank], together: [] };
    const together = [...columns.keys()].filter((other) => plan.marches[other].to === to);
    const attacks = together.map((other) => columns[other].troops);
    return { ...columns[rank], together, chance: chanceToTake(state.battle, attacks, target.troops) };
  });
  const unspent = Math.max(0, allowanceOf(state, seat) - sum(plan.deploy) - sum(plan.hide));
  return { deployed, unspent, marches, warnings };
}
