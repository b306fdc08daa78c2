import { route } from '../app/route.ts';
import { loadTitles } from '../platform/catalogue.ts';
import { gamesWithKeys } from '../platform/key-download.ts';

/** What the player is waiting for gets the network first. A guest waits for a whole table to be set. */
const HEAD_START_MS = { link: 12_000, other: 3000 };

/** Only Chromium has this, and it gives `type` only on phones and Chromebooks. */
interface Connection {
  readonly type?: string;
  readonly saveData?: boolean;
}

/** Where the browser won't say, a device with no mouse may be on mobile data. */
function mayBeMetered(): boolean {
  const { type, saveData }: Connection = Reflect.get(navigator, 'connection') ?? {};
  return saveData || (type ? type === 'cellular' : matchMedia('(pointer: coarse)').matches);
}

async function register(): Promise<void> {
  const circuits = (await loadTitles()).flatMap(({ name, game }) => {
    const when = mayBeMetered() && !gamesWithKeys.has(name) ? 'later' : 'circuit';
    return Object.keys(game.circuits).flatMap((circuit) =>
      ['wires', 'zkey'].map((kind) => [when, `circuits/${name}/${circuit}.${kind}`]),
    );
  });
  await navigator.serviceWorker.register(`./service-worker.js?${new URLSearchParams(circuits)}`);
}

/**
 * Stores every game for play with no network; on a metered link, a game's keys only once it is played. Plain HTTP has
 * no service worker, and so no offline play.
 */
export function keepForOffline(): void {
  if (!('serviceWorker' in navigator)) return;
  setTimeout(
    () => register().catch((error) => console.warn('The page is not kept for offline play.', error)),
    HEAD_START_MS[route.value.place === 'link' ? 'link' : 'other'],
  );
}
