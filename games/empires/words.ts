import { type SeatSet, seatList } from '../../src/index.ts';
import { LOOKS } from './looks.ts';
import { MAPS } from './maps.ts';
import type { Episode } from './report.ts';
import { type Board, NEUTRAL } from './state.ts';

const LIST = new Intl.ListFormat('en-GB');

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function listOf(items: readonly string[]): string {
  return LIST.format(items);
}

export function nameOf(owner: number): string {
  return LOOKS[owner].name;
}

export function namesOf(seats: SeatSet): string {
  return listOf(seatList(seats).map(nameOf));
}

/** Such as "2 in Peru", for each territory that has any of these troops. */
export function placesOf({ map }: Board, troops: readonly number[]): string[] {
  return MAPS[map].names.flatMap((name, at) => (troops[at] > 0 ? `${troops[at]} in ${name}` : []));
}

/** Only what is certain reads as 0% or 100%. */
export function percentOf(chance: number): string {
  return `${chance === 0 ? 0 : Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
}

/** What became of a march, and its figures or cause. */
export function tellEpisode({ seat, march, result, troops, before, after }: Episode): [string, string] {
  const [from, to] = [march.from, march.to].map((at) => MAPS[before.map].names[at]);
  const { owner, troops: defenders } = before.territories[march.to];
  const name = nameOf(seat);
  const sides = `${troops} from ${from} against ${defenders}; ${after.territories[march.to].troops} left`;
  switch (result) {
    case 'skipped': {
      const source = before.territories[march.from];
      const hindrance = source.troops === 1 ? `${from} has no troops to spare` : `${to} is full`;
      return [`${name} can’t march on ${to}`, source.owner === seat ? hindrance : `${from} has fallen`];
    }
    case 'transfer':
      return [`${name} reinforces ${to}`, `${troops} from ${from}`];
    case 'conquest':
      return [`${name} takes ${to}${owner === NEUTRAL ? '' : ` from ${nameOf(owner)}`}`, sides];
    case 'repelled':
      return [`${to} holds against ${name}`, sides];
  }
}
