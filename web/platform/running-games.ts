import { effect, signal } from '@preact/signals';
import type { GameSummary } from '../../channel/index.ts';

/** Kept current by the client, once that has loaded. Those that wait for the player come first. */
export const runningGames = signal<readonly GameSummary[]>([]);

/** Those that are played with others, and wait for someone here. */
export const waitingGames = signal<readonly GameSummary[]>([]);

/** What the player must hear wherever they are, by game. */
export const alarms = signal<readonly { id: string; text: string }[]>([]);

/** Whether closing the page now could cost a stake. */
export const isAtRisk = signal(false);

function warn(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

effect(() => {
  if (isAtRisk.value) addEventListener('beforeunload', warn);
  return () => removeEventListener('beforeunload', warn);
});
