// For tests that take one table through chosen events.
import { World } from './world.ts';

export const STAKED = {
  game: 'nothing',
  seats: ['me', 'open'],
  stake: 1000,
  chain: true,
  following: 31,
  style: 0,
};

export function flow(world, plays = false) {
  for (let round = 0; round < 12; round++) world.flow(plays);
}

/** The world and each player's tab, before the first move. */
export function begin(scenario) {
  const world = new World({ ...STAKED, ...scenario });
  flow(world);
  return [world, ...world.tabs];
}

export function quit(world, { device }) {
  device.isGone = true;
  device.crash();
  world.settleRooms();
}
