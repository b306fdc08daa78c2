import {
  blank,
  commitTo,
  defineSecrets,
  type Entropy,
  freshSalt,
  type Refusal,
  type Witness,
} from '../../src/index.ts';
import { layerOf, mustShow } from './fog.ts';
import { emptyPlan, type Known, Opening, ordersOf, type Plan, refusalOf, sum } from './plan.ts';
import empires from './rules.ts';
import { Orders } from './state.ts';

const NOTHING = blank(Opening);

function commit({ hidden, salt }: Opening): bigint {
  return commitTo(layerOf(hidden), salt);
}

function withHidden(orders: Orders, hidden: number[], entropy: Entropy): { input: Orders; opening: Opening } {
  // A total of zero is public, so it needs no salt.
  const opening = sum(hidden) === 0 ? NOTHING : { hidden, salt: freshSalt(entropy) };
  return { input: { ...orders, commitment: commit(opening) }, opening };
}

function conceal(known: Known, plan: Plan, entropy: Entropy): { input: Orders; opening: Opening } | Refusal {
  const { state, seat, opening } = known;
  if (state.phase === 'muster') {
    const troops = opening.hidden.map((count, at) => (mustShow(state.territories[at], seat) ? count : 0));
    const staying = opening.hidden.map((count, at) => count - troops[at]);
    return withHidden({ ...blank(Orders), troops }, staying, entropy);
  }
  const refused = refusalOf(known, plan);
  if (refused) return { refused };
  const orders = ordersOf(plan);
  if (orders.hidden === 0) return { input: orders, opening };
  const hidden = opening.hidden.map((count, at) => count + (plan.hide[at] ?? 0));
  return withHidden(orders, hidden, entropy);
}

function witness({ state, opening }: Known, _orders: Orders, next: Opening): Witness {
  const layer = layerOf(opening.hidden);
  const openings = { layer, salt: opening.salt, nextSalt: next.salt };
  return state.phase === 'muster' ? openings : { ...openings, added: layerOf(next.hidden) - layer };
}

export default defineSecrets(empires, {
  opening: Opening,
  nothing: NOTHING,
  commit,
  commitment: (board, seat) => board.commitments[seat],
  conceal,
  witness,
  // A muster only states a fact, so `conceal` reads no plan for it.
  automatic: ({ state }): Plan | undefined => (state.phase === 'muster' ? emptyPlan() : undefined),
});
