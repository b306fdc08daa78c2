import { checkPurses } from './audit.ts';
import { broken } from './broken.ts';
import { endTables } from './ending.ts';
import { World } from './world.ts';

function run(scenario, actions) {
  const world = new World(scenario);
  for (const [step, action] of actions.entries()) {
    world.step = step;
    world.do(action);
  }
  endTables(world);
  return world;
}

/** Those who had left for good come back after all, so that every wei can be counted. */
function bringBack(world) {
  if (!world.devices.some(({ isGone }) => isGone)) return;
  for (const device of world.devices) device.isGone = false;
  endTables(world);
}

/** Plays the scenario up to the moment of leaving twice: once the player leaves, and once they stay. */
function checkLeavingWasSafe(scenario, { at, terms, seats, name, stage }) {
  const [stayed, left] = [at, at + 1].map((length) => {
    const world = run(scenario, scenario.actions.slice(0, length));
    // Where all have left a dispute, the stakes wait for anyone to ask. A seat that is out may do so however late.
    if (stage === 'out' && !world.ledger.chainOf(terms).view.closing) {
      world.devices.find((device) => device.name === name).isGone = false;
      endTables(world);
    }
    const { view, refunded } = world.ledger.chainOf(terms);
    const payoutOf = (seat) => view.closing?.payouts[seat] ?? ((refunded >> seat) & 1 ? terms.stake : 0n);
    return seats.reduce((sum, seat) => sum + payoutOf(seat), 0n);
  });
  if (left < stayed)
    broken('safe', `seats ${seats} had no risk, and got ${left} wei by leaving, not ${stayed}`);
}

/** Throws at the first broken check, or returns the world as the scenario leaves it. */
export function simulate(scenario) {
  const world = run(scenario, scenario.actions);
  if (world.reassured) {
    checkLeavingWasSafe(scenario, world.reassured);
    world.seen.add('left with no risk');
  }
  bringBack(world);
  checkPurses(world);
  return world;
}
