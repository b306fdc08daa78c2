import { signal } from '@preact/signals';

/** The page's own places are `#/name/argument`. Any other fragment is a share link's secret. */
export interface Route {
  readonly place: string;
  readonly argument: string;
}

function readRoute(): Route {
  const fragment = location.hash.slice(1);
  if (fragment !== '' && !fragment.startsWith('/')) return { place: 'link', argument: location.href };
  const [, place = '', ...rest] = fragment.split('/');
  return { place, argument: rest.join('/') };
}

export const route = signal(readRoute());

addEventListener('hashchange', () => {
  route.value = readRoute();
});

/** Whether a game is other than the one whose table is on the screen. */
export function isElsewhere({ id }: { id: string }): boolean {
  const { place, argument } = route.value;
  return place !== 'table' || id !== argument;
}

export function pathTo(place = '', argument?: string): string {
  return argument === undefined ? `#/${place}` : `#/${place}/${argument}`;
}

/** The form for a new table, filled in like a stored game's. */
export function pathToPlayAgain(game: string, id: string): string {
  return pathTo('new', `${game}/${id}`);
}

export function goTo(place?: string, argument?: string): void {
  location.hash = pathTo(place, argument);
}

/** Goes on from a place that Back should not return to. */
export function moveOnTo(place?: string, argument?: string): void {
  location.replace(pathTo(place, argument));
}
