import { countSeats, has, NOBODY } from '../../../src/index.ts';
import type { Scene } from '../../../src/view/index.ts';
import type { Board } from '../state.ts';
import { namesOf } from '../words.ts';

/** What is going on, for a viewer who has nothing to decide. */
export function tellScene({
  state,
  thinking,
  viewer,
  isStopped,
}: Pick<Scene<Board>, 'state' | 'thinking' | 'viewer' | 'isStopped'>): string {
  const { phase, winners, playing } = state;
  if (phase === 'over') return `${namesOf(winners)} ${countSeats(winners) > 1 ? 'share the win' : 'wins'}.`;
  if (isStopped) return 'The game ends here.';
  if (phase === 'deal') return 'The territories are being dealt.';
  if (phase !== 'orders') return 'The armies are on the march.';
  const hasSealed = viewer !== undefined && has(playing, viewer) && !has(thinking, viewer);
  const awaited = thinking === NOBODY ? 'The seals are being opened.' : `Waiting for ${namesOf(thinking)}.`;
  return hasSealed ? `Your orders are sealed. ${awaited}` : awaited;
}
