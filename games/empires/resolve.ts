import type { Seat } from '../../src/index.ts';
import { type Chance, fightWithCoins, fightWithDice, type OnDuel } from './battle.ts';
import { type Board, type March, MOST_MARCHES, MOST_TROOPS } from './state.ts';

/** Is told of each march once it is over, with the troops that set out: none if it was skipped. */
export type OnMarch = (seat: Seat, march: March, troops: number) => void;

export function ignoreMarch(_seat: Seat, _march: March, _troops: number): void {}

/** How many troops set out if the march is made now. */
export function marchingTroops(board: Board, seat: Seat, march: March): number {
  const source = board.territories[march.from];
  const target = board.territories[march.to];
  if (source.owner !== seat) return 0;
  const troops = Math.min(march.troops, source.troops - 1);
  return target.owner === seat ? Math.min(troops, MOST_TROOPS - target.troops) : troops;
}

function arrive(board: Board, seat: Seat, to: number, troops: number, chance: Chance, onDuel: OnDuel): void {
  const target = board.territories[to];
  if (target.owner === seat) {
    target.troops += troops;
    return;
  }
  const battle = { attacker: seat, defender: target.owner, attackers: troops, defenders: target.troops };
  if (board.battle === 'coin') fightWithCoins(battle, chance, onDuel);
  else fightWithDice(battle, chance, onDuel);
  if (battle.attackers > 0) target.owner = seat;
  target.troops = battle.attackers + battle.defenders;
}

/** Everyone's first march, then everyone's second, and so on. The seat that leads changes every round. */
export function resolveMarches(board: Board, roll: bigint, onMarch: OnMarch, onDuel: OnDuel): void {
  const chance = { roll, drawn: 0 };
  for (let rank = 0; rank < MOST_MARCHES; rank++) {
    for (let place = 0; place < board.seats; place++) {
      const seat = (board.round + place) % board.seats;
      const march = board.marches[seat][rank];
      if (march.troops === 0) continue;
      const troops = marchingTroops(board, seat, march);
      if (troops > 0) {
        board.territories[march.from].troops -= troops;
        arrive(board, seat, march.to, troops, chance, onDuel);
      }
      onMarch(seat, march, troops);
    }
  }
}
