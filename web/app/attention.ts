// Tells the player of games that wait for them, from any page: by the tab's title, the app's badge and a notification.
import { computed, effect, signal } from '@preact/signals';
import type { GameSummary } from '../../channel/index.ts';
import { waitingGames } from '../platform/running-games.ts';
import { preferences } from './preferences.ts';
import { isElsewhere, pathTo } from './route.ts';

/** What the open table puts in the title. */
export const tableTitle = signal<readonly (string | false)[]>([]);

export const waitingElsewhere = computed(() => waitingGames.value.filter(isElsewhere));

/** Plain HTTP has neither. */
export const canNotify = 'Notification' in globalThis && 'serviceWorker' in navigator;

const waitOf = ({ id, turn, myTurn }: GameSummary): string => `${id} ${turn} ${myTurn}`;

async function notify({ id, names, mine, myTurn }: GameSummary): Promise<void> {
  const others = new Intl.ListFormat('en-GB').format(names.filter((_, seat) => !mine.includes(seat)));
  // Phones show only a service worker's notifications.
  const worker = await navigator.serviceWorker.ready;
  await worker.showNotification(myTurn ? 'Your move' : 'You have an offer', {
    body: `In your game with ${others}.`,
    tag: id,
    icon: './icon.svg',
    data: new URL(pathTo('table', id), location.href).href,
  });
}

export function callForAttention(): void {
  effect(() => {
    const count = waitingElsewhere.value.length;
    const title = [...tableTitle.value, 'Countersign'].filter(Boolean).join(' · ');
    document.title = count > 0 ? `(${count}) ${title}` : title;
  });

  let told: readonly string[] = [];
  waitingGames.subscribe((games) => {
    const news = games.filter((game) => !told.includes(waitOf(game)));
    told = games.map(waitOf);
    // Only an installed app has a badge, and a permission can be taken back.
    navigator.setAppBadge?.(games.length).catch(() => {});
    if (preferences.value.notifies && !document.hasFocus())
      for (const game of news) notify(game).catch(() => {});
  });
}
