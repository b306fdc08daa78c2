import type { Ending } from '../../channel/model/ending.ts';
import type { Seat } from '../../src/subset/seats.ts';
import { listOf } from '../ui/words.ts';

const CALLED_OFF: Partial<Record<Ending['kind'], string>> = {
  abort: 'Game aborted',
  expired: 'The game never started',
  abandoned: 'Game called off',
};

/** Who won, as the people in the seats `mine` would say it. */
export function resultHeadline(
  { kind, shares }: Ending,
  names: readonly string[],
  mine: readonly Seat[],
): { text: string; hasWon: boolean } {
  const calledOff = CALLED_OFF[kind];
  if (calledOff) return { text: calledOff, hasWon: false };
  const most = Math.max(...shares);
  const winners = [...names.keys()].filter((seat) => shares[seat] === most);
  if (winners.length === names.length) return { text: 'A draw', hasWon: false };
  const hasWon = winners.some((seat) => mine.includes(seat));
  if (winners.length > 1)
    return { text: `${listOf(winners.map((seat) => names[seat]))} share the win`, hasWon };
  return { text: hasWon && mine.length === 1 ? 'You won' : `${names[winners[0]]} won`, hasWon };
}
