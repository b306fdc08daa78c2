// A draft as a picture and in words.
import { allowanceOf, countTerritories, holdsAll } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import { chanceToWin } from '../odds.ts';
import { countOf, listOf, nameOf, percentOf } from '../words.ts';
import type { Arrow } from './arrows.ts';
import type { Mark } from './chart.ts';
import type { Draft } from './draft.ts';
import type { Picture } from './tableau.ts';

/** By territory: the odds of attacking it from the chosen source. */
function oddsAround(draft: Draft): (string | undefined)[] {
  const { territory: from, known } = draft;
  if (from === undefined || draft.tool !== 'march') return [];
  return known.state.territories.map(({ owner, troops }, to) => {
    const isPlanned = draft.plan.marches.some((march) => march.from === from && march.to === to);
    if (owner === known.seat || isPlanned || !draft.isLegal(to)) return undefined;
    return percentOf(chanceToWin(known.state.battle, draft.detachment(from, to).troops, troops));
  });
}

export function pictureOf(draft: Draft, isOpen: boolean): Picture {
  const { known, plan, forecast, territory } = draft;
  const marks = new Map<number, Mark>();
  if (isOpen && territory !== undefined) {
    const targets = draft.tool === 'march' ? MAPS[known.state.map].neighbours[territory] : [];
    for (const at of targets) if (draft.isLegal(at)) marks.set(at, 'target');
    marks.set(territory, 'chosen');
  }
  const arrows = plan.marches.map(({ from, to }, rank): Arrow => {
    const { troops, chance } = forecast.marches[rank];
    const tone = troops === 0 ? 'faint' : isOpen && rank === draft.rank ? 'chosen' : 'plain';
    return {
      seat: known.seat,
      from,
      to,
      tone,
      label: chance === undefined ? `${troops}` : `${troops} · ${percentOf(chance)}`,
    };
  });
  return {
    board: forecast.deployed,
    arrows,
    marks,
    planned: plan.deploy,
    ghosts: known.opening.hidden.map((troops, at) => troops + plan.hide[at]),
    notes: isOpen ? oddsAround(draft) : [],
  };
}

/** What to do next. */
export function adviceOn(draft: Draft): string {
  const { tool, territory, rank, forecast } = draft;
  if (tool === 'hide') return 'Tap your territories to hide troops. Only you see where.';
  if (tool === 'deploy' && forecast.unspent > 0)
    return `Tap your territories to deploy ${countOf(forecast.unspent, 'troop')}.`;
  if (tool === 'deploy') return 'Every troop is placed. Now plan your marches.';
  if (territory !== undefined)
    return `Tap a neighbour of ${MAPS[draft.known.state.map].names[territory]} to march there.`;
  if (draft.left('march') === 0) return 'All your marches are planned. Press Ready to seal them.';
  const which = rank === undefined && draft.plan.marches.length === 0 ? 'a' : 'another';
  return `Tap the start and goal of ${which} march, or press Ready.`;
}

/** Where the round's new troops come from. */
export function tellAllowance({ known: { state, seat } }: Draft): string {
  const held = MAPS[state.map].regions.filter(({ territories }) => holdsAll(state, seat, territories));
  const territories = countOf(countTerritories(state, seat), 'territory', 'territories');
  return `You are ${nameOf(seat)}, with ${allowanceOf(state, seat)} new troops for ${listOf([territories, ...held.map(({ name }) => name)])}.`;
}

export function tellMarch(
  { known, plan, forecast }: Draft,
  rank: number,
): { route: string; outlook: string } {
  const { from, to } = plan.marches[rank];
  const { names } = MAPS[known.state.map];
  const { chance } = forecast.marches[rank];
  const { owner, troops } = known.state.territories[to];
  const caveat = known.state.hidden[owner] > 0 ? ' in sight' : '';
  return {
    route: `${names[from]} → ${names[to]}`,
    outlook: chance === undefined ? 'Transfer' : `${percentOf(chance)} against ${troops}${caveat}`,
  };
}

/** The state of the draft after a change, for a screen reader. */
export function tellDraft(draft: Draft): string {
  const { rank, territory, amount, plan, forecast, known } = draft;
  if (rank !== undefined) {
    const { route, outlook } = tellMarch(draft, rank);
    return `March ${rank + 1}: ${route} with ${plan.marches[rank].troops}. ${outlook}.`;
  }
  const here =
    territory !== undefined && amount
      ? `${amount.troops} to ${MAPS[known.state.map].names[territory]}. `
      : '';
  return `${here}${countOf(forecast.unspent, 'troop')} left, ${countOf(plan.marches.length, 'march', 'marches')} planned.`;
}
