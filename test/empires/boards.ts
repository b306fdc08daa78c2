import { emptyPlan } from '../../games/empires/plan.ts';
import empires from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { NEUTRAL } from '../../games/empires/state.ts';
import { seededEntropy } from '../../src/index.ts';

export const GRID = { map: 'grid', battle: 'dice', fog: true, rounds: 30 };

/** A board that awaits orders. `owners` has a seat's digit, or a dot, for each of the first territories. */
export function boardWith(owners: string, troops: Record<number, number> = {}, options = {}) {
  const seats = [...owners.replaceAll(' ', '')].map((sign) => (sign === '.' ? NEUTRAL : Number(sign)));
  const board = empires.setup(
    { ...GRID, ...options },
    Math.max(2, ...seats.map((seat) => (seat % NEUTRAL) + 1)),
  );
  board.phase = 'orders';
  for (const [at, owner] of seats.entries()) board.territories[at].owner = owner;
  for (const [at, count] of Object.entries(troops)) board.territories[at].troops = count;
  return board;
}

const byTerritory = (counts: Record<number, number>) => Object.assign(emptyPlan().deploy, counts);

export function planOf({ deploy = {}, hide = {}, marches = [] as number[][] } = {}) {
  return {
    deploy: byTerritory(deploy),
    hide: byTerritory(hide),
    marches: marches.map(([from, to, troops]) => ({ from, to, troops })),
  };
}

/** What a seat knows once it hides these troops. It changes `state` to match. */
export function knownWith(state, seat = 0, hidden: Record<number, number> = {}) {
  const total = Object.values(hidden).reduce((sum, count) => sum + count, 0);
  const opening =
    total === 0 ? secrets.nothing : { hidden: byTerritory(hidden), salt: seededEntropy(seat)() >> 8n };
  state.hidden[seat] = total;
  return { state, seat, opening };
}
