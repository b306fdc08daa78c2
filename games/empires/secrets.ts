import { defineChoices, type Refusal } from '../../src/index.ts';
import { hiddenOf, type Known, ordersOf, type Plan, refusalOf } from './plan.ts';
import empires from './rules.ts';

function interpret(known: Known, plan: Plan): Parameters<typeof empires.secrets.conceal>[1] | Refusal {
  if (known.state.phase === 'muster') return { kind: 'muster' };
  const refused = refusalOf(known, plan);
  if (refused) return { refused };
  return { kind: 'hide', hide: hiddenOf(plan), ...ordersOf(plan) };
}

export default defineChoices(empires, { interpret });
