import type { TableChoices } from '../../test/support/page.ts';
import { pause, randomTarget, select, until } from './in-page.ts';

export function worldOfFour(fog: boolean, against: string): TableChoices {
  return {
    game: 'empires',
    pick: { Players: '4', Map: 'The world', Battles: 'Dice', Fog: fog ? 'Hidden troops' : 'All in the open' },
    against: Array(3).fill(against),
  };
}

/** Runs in a page: taps about the map, which deploys troops and then draws marches, until Ready would ask nothing. Returns the Ready button. */
export async function planAtRandom(tapMs: number): Promise<HTMLElement> {
  const ready = await until(() => select('[data-action=ready]:enabled'));
  for (let taps = 0; taps < 10 || !ready.matches('.empires-primary'); taps++) {
    randomTarget()?.click();
    if (tapMs > 0) await pause(tapMs);
  }
  return ready;
}
