import type { Random } from '../../../src/index.ts';
import { allowanceOf } from '../holdings.ts';
import { MAPS } from '../maps.ts';
import { chanceToWin } from '../odds.ts';
import type { Known, Plan } from '../plan.ts';
import { MOST_TROOPS, NEUTRAL } from '../state.ts';
import { Levy } from './levy.ts';

export interface Doctrine {
  /** The least chance at which it attacks. While it finds no such attack, it settles for the next. */
  readonly nerves: readonly number[];
  /** Whether it weighs regions, expects hidden and fresh troops, and brings up its reserves. */
  readonly looksAhead: boolean;
}

const AMBUSH_CHANCE = 0.4;

interface Attack {
  readonly from: number;
  readonly to: number;
  readonly troops: number;
  readonly merit: number;
}

/** By territory: one, and more where a region is nearly the seat's or wholly a rival's. */
function worthOf({ state, seat }: Known): number[] {
  const worth: number[] = [];
  for (const { bonus, territories } of MAPS[state.map].regions) {
    const owners = territories.map((at) => state.territories[at].owner);
    const share = (owner: number): number => owners.filter((other) => other === owner).length / owners.length;
    for (const [index, at] of territories.entries()) {
      const gain = Math.min(1, share(seat) + 1 / owners.length) ** 3;
      const denial = owners[index] === seat || owners[index] === NEUTRAL ? 0 : share(owners[index]) ** 4;
      worth[at] = 1 + bonus * (gain + 0.7 * denial);
    }
  }
  return worth;
}

/** By territory: its open troops, and an even share of what its owner hides or is about to deploy. */
function expectedDefenders({ state }: Known): number[] {
  const { neighbours } = MAPS[state.map];
  const ownerAt = (at: number): number => state.territories[at].owner;
  const front = [...neighbours.keys()].filter((at) =>
    neighbours[at].some((next) => ownerAt(next) !== ownerAt(at)),
  );
  const unseen = state.hidden.map(
    (hidden, seat) =>
      (hidden + allowanceOf(state, seat) / 2) / front.filter((at) => ownerAt(at) === seat).length,
  );
  return state.territories.map(
    ({ owner, troops }) => troops + (owner === NEUTRAL ? 0 : Math.round(unseen[owner])),
  );
}

function attack(
  known: Known,
  levy: Levy,
  worth: readonly number[],
  defenders: readonly number[],
  nerve: number,
  random: Random,
): void {
  const { state, seat } = known;
  // Now and then it keeps troops back for an ambush, though never in the last round.
  const keepsBack = state.fog && state.round + 1 < state.rounds && random() < AMBUSH_CHANCE;
  const reserve = keepsBack ? Math.floor(levy.unspent / 2) : 0;
  const options = levy.front.flatMap((from) =>
    MAPS[state.map].neighbours[from]
      .filter((to) => state.territories[to].owner !== seat)
      .map((to): Attack => {
        let troops = 1;
        while (troops < MOST_TROOPS - 1 && chanceToWin(state.battle, troops, defenders[to]) < nerve) troops++;
        const cost = 1 + defenders[to] + Math.max(0, troops - levy.spare[from]);
        // A little chance keeps a bot from being read.
        return { from, to, troops, merit: (worth[to] * (1 + 0.4 * random())) / cost };
      }),
  );
  for (const { from, to, troops } of options.sort((a, b) => b.merit - a.merit)) {
    const missing = Math.max(levy.canMarch(from) ? 0 : 1, troops - levy.spare[from]);
    const isTaken = levy.plan.marches.some((march) => march.to === to);
    if (levy.marchesLeft === 0 || isTaken || missing > Math.min(levy.unspent - reserve, levy.room(from)))
      continue;
    for (let raised = 0; raised < missing; raised++) levy.raise(from, false);
    levy.march(from, to, troops);
  }
}

/** By territory: the marches that it is from the front. */
function depthsOf({ state }: Known, levy: Levy): number[] {
  const depths = state.territories.map((_, at): number => (levy.own.includes(at) ? Infinity : 0));
  const queue = [...levy.front];
  for (const at of queue) depths[at] = 1;
  for (const at of queue) {
    for (const next of MAPS[state.map].neighbours[at]) {
      if (depths[next] !== Infinity) continue;
      depths[next] = depths[at] + 1;
      queue.push(next);
    }
  }
  return depths;
}

function bringUpReserves(known: Known, levy: Levy): void {
  const depths = depthsOf(known, levy);
  const reserves = levy.own.filter((at) => depths[at] > 1 && levy.canMarch(at));
  for (const from of reserves.sort((a, b) => levy.spare[b] - levy.spare[a]).slice(0, levy.marchesLeft)) {
    const to = MAPS[known.state.map].neighbours[from].find((next) => depths[next] < depths[from]);
    if (to !== undefined) levy.march(from, to, levy.spare[from]);
  }
}

/** Makes the cheapest good attacks, then puts what is left where the front matters most. */
export function campaign(known: Known, doctrine: Doctrine, random: Random): Plan {
  const { state, seat } = known;
  const { neighbours } = MAPS[state.map];
  const levy = new Levy(known);
  const worth = doctrine.looksAhead ? worthOf(known) : neighbours.map(() => 1);
  const defenders = doctrine.looksAhead
    ? expectedDefenders(known)
    : state.territories.map(({ troops }) => troops);
  for (const nerve of doctrine.nerves) {
    if (levy.plan.marches.length === 0) attack(known, levy, worth, defenders, nerve, random);
  }

  // A march would bring its source's hidden troops into the open at once.
  const isQuiet = (at: number): boolean => levy.plan.marches.every(({ from }) => from !== at);
  const posts = levy.front
    .map((at) => ({ at, need: worth[at] * (1 + random()) * (isQuiet(at) ? 3 : 1) }))
    .sort((a, b) => b.need - a.need);
  for (const { at } of posts) while (levy.unspent > 0 && levy.room(at) > 0) levy.raise(at, isQuiet(at));

  // A source that its attacks would leave behind the front keeps nobody back.
  const isCleared = (at: number): boolean =>
    state.territories[at].owner === seat || levy.plan.marches.some(({ to }) => to === at);
  for (const march of levy.plan.marches) {
    const goesAllIn = !doctrine.looksAhead || neighbours[march.from].every(isCleared);
    const extra = Math.floor(levy.spare[march.from] * (goesAllIn ? 1 : 0.5));
    march.troops += extra;
    levy.spare[march.from] -= extra;
  }
  if (doctrine.looksAhead) bringUpReserves(known, levy);
  return levy.plan;
}
