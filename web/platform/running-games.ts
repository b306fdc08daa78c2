import { effect, signal } from '@preact/signals';
import type { GameSummary } from '../../channel/model/summary.ts';

/** Kept current by the client, once that has loaded. */
export const runningGames = signal<readonly GameSummary[]>([]);

export function isDisputed({ phase }: GameSummary): boolean {
  return phase === 'refuting' || phase === 'forced';
}

function warn(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

effect(() => {
  const isAtRisk = runningGames.value.some(
    ({ stake, phase }) => stake > 0n && phase !== 'out' && phase !== 'closed',
  );
  if (isAtRisk) addEventListener('beforeunload', warn);
  return () => removeEventListener('beforeunload', warn);
});
