import { MAPS } from '../maps.ts';
import { chanceToTake } from '../odds.ts';
import { percentOf } from '../words.ts';
import type { Arrow } from './arrows.ts';
import type { Mark } from './chart.ts';
import type { Draft } from './draft.ts';
import type { Picture } from './tableau.ts';

/** By territory: the odds of taking it with an attack from the chosen source, after those planned. */
function oddsAround(draft: Draft): (string | undefined)[] {
  const { territory: from, known } = draft;
  if (from === undefined || draft.tool !== 'march') return [];
  return known.state.territories.map(({ owner, troops }, to) => {
    const isPlanned = draft.plan.marches.some((march) => march.from === from && march.to === to);
    if (owner === known.seat || isPlanned || !draft.isLegal(to)) return undefined;
    const planned = draft.forecast.marches.filter((_, rank) => draft.plan.marches[rank].to === to);
    const attacks = [...planned, draft.detachment(from, to)].map((attack) => attack.troops);
    return percentOf(chanceToTake(known.state.battle, attacks, troops));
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
    const { troops, chance, together } = forecast.marches[rank];
    // Attacks on one territory have one chance, which stands on the last of them.
    const odds = chance !== undefined && rank === together.at(-1) ? ` · ${percentOf(chance)}` : '';
    const tone = troops === 0 ? 'faint' : isOpen && rank === draft.rank ? 'chosen' : 'plain';
    return {
      seat: known.seat,
      from,
      to,
      tone,
      number: rank + 1,
      label: `${troops}${odds}${odds && together.length > 1 ? ' in all' : ''}`,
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
