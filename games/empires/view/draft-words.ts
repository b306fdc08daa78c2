import { has } from '../../../src/index.ts';
import { allowanceOf, countTerritories, holdsAll } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import type { Known } from '../plan.ts';
import type { Board } from '../state.ts';
import { countOf, listOf, nameOf, percentOf } from '../words.ts';
import type { Draft } from './draft.ts';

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

/** The seats that still play, in the order in which their marches are made this round. */
export function precedenceOf({ round, seats, playing }: Board): number[] {
  return Array.from({ length: seats }, (_, place) => (round + place) % seats).filter((seat) =>
    has(playing, seat),
  );
}

export function tellPrecedence({ state, seat }: Known): string {
  const [first, ...others] = precedenceOf(state).map((other) =>
    other === seat ? 'yours' : `${nameOf(other)}’s`,
  );
  return `Of all first marches, ${first} goes first, then ${others.join(', then ')}. Second marches follow in the same order.`;
}

export function tellMarch(
  { known, plan, forecast }: Draft,
  rank: number,
): { route: string; outlook: string } {
  const { from, to } = plan.marches[rank];
  const { names } = MAPS[known.state.map];
  const { chance, together } = forecast.marches[rank];
  const others = together.filter((other) => other !== rank).map((other) => String(other + 1));
  const help = others.length > 0 ? ` with march ${listOf(others)},` : '';
  const { owner, troops } = known.state.territories[to];
  const caveat = known.state.hidden[owner] > 0 ? ' in sight' : '';
  return {
    route: `${names[from]} → ${names[to]}`,
    outlook: chance === undefined ? 'Transfer' : `${percentOf(chance)}${help} against ${troops}${caveat}`,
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
