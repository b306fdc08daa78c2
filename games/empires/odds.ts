import { ATTACK_DICE, addDie, compareHands, DEFENCE_DICE, type Hand, ignoreDuel } from './battle.ts';
import { type Board, MOST_TROOPS } from './state.ts';

/** One way in which a coin or a throw of the dice can end, and in how many of all cases. */
interface Loss {
  readonly attackers: number;
  readonly defenders: number;
  cases: number;
}

function everyHand(dice: number): Hand[] {
  return Array.from({ length: 6 ** dice }, (_, faces) => {
    const hand = { highest: 0, second: 0 };
    for (let die = 0; die < dice; die++) addDie(hand, Math.floor(faces / 6 ** die) % 6);
    return hand;
  });
}

/** Puts every throw of so many dice through the rules. The list is by the attackers lost. */
export function lossesOfThrow(attackDice: number, defenceDice: number): Loss[] {
  const pairs = Math.min(attackDice, defenceDice);
  const losses = Array.from({ length: pairs + 1 }, (_, lost) => ({
    attackers: lost,
    defenders: pairs - lost,
    cases: 0,
  }));
  const defences = everyHand(defenceDice);
  for (const attack of everyHand(attackDice)) {
    for (const defence of defences) {
      const battle = { attacker: 0, defender: 1, attackers: attackDice, defenders: defenceDice };
      compareHands(battle, attack, defence, ignoreDuel);
      losses[attackDice - battle.attackers].cases++;
    }
  }
  return losses;
}

const COIN: readonly Loss[] = [
  { attackers: 0, defenders: 1, cases: 1 },
  { attackers: 1, defenders: 0, cases: 1 },
];

function tabulate(battle: Board['battle']): number[][] {
  const throws: Loss[][] = [];
  const table: number[][] = [];
  const chanceOf = (attackers: number, defenders: number): number => {
    const [attack, defence] = [Math.min(ATTACK_DICE, attackers), Math.min(DEFENCE_DICE, defenders)];
    const kind = attack * DEFENCE_DICE + defence;
    if (battle === 'dice') throws[kind] ??= lossesOfThrow(attack, defence);
    let [won, all] = [0, 0];
    for (const loss of throws[kind] ?? COIN) {
      won += loss.cases * table[attackers - loss.attackers][defenders - loss.defenders];
      all += loss.cases;
    }
    return won / all;
  };
  for (let attackers = 0; attackers <= MOST_TROOPS; attackers++) {
    table.push([Math.sign(attackers)]);
    for (let defenders = 1; defenders <= MOST_TROOPS; defenders++) {
      table[attackers].push(attackers === 0 ? 0 : chanceOf(attackers, defenders));
    }
  }
  return table;
}

const tables: Partial<Record<Board['battle'], number[][]>> = {};

/** The exact chance that so many attackers take a territory. */
export function chanceToWin(battle: Board['battle'], attackers: number, defenders: number): number {
  tables[battle] ??= tabulate(battle);
  return tables[battle][Math.min(MOST_TROOPS, attackers)][Math.min(MOST_TROOPS, defenders)];
}
