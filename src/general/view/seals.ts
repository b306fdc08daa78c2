import { seatList } from '../../engine/seat-list.ts';
import type { Game } from '../../parts/game.ts';
import { NOBODY, without } from '../../subset/seats.ts';
import type { Scene, ViewHost } from '../../view/contract.ts';

const LIST = new Intl.ListFormat('en-GB');

/** Who has sealed a move, while others are still choosing theirs. */
export function sealsText(game: Game, host: ViewHost, { state, thinking }: Scene): string {
  if (thinking === NOBODY || !game.isSealed(state)) return '';
  const names = seatList(without(game.awaited(state), thinking)).map((seat) => host.seats[seat].name);
  if (names.length === 0) return '';
  return `${LIST.format(names)} ${names.length === 1 ? 'has sealed a move' : 'have sealed their moves'}.`;
}
