import { loadTitles } from '../platform/catalogue.ts';

/** What the player is waiting for gets the network first. */
const HEAD_START_MS = 3000;

async function register(): Promise<void> {
  const circuits = (await loadTitles()).flatMap(({ name, game }) =>
    Object.keys(game.circuits).flatMap((circuit) =>
      ['wires', 'zkey'].map((kind) => ['circuit', `circuits/${name}/${circuit}.${kind}`]),
    ),
  );
  await navigator.serviceWorker.register(`./service-worker.js?${new URLSearchParams(circuits)}`);
}

/** Stores every game for play with no network. Plain HTTP has no service worker, and so no offline play. */
export function keepForOffline(): void {
  if (!('serviceWorker' in navigator)) return;
  setTimeout(
    () => register().catch((error) => console.warn('The page is not kept for offline play.', error)),
    HEAD_START_MS,
  );
}
