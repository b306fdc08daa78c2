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

const throws: Loss[][] = [];

/** The ways in which the next coin or throw can end, each with its chance. */
function nextLosses(battle: Board['battle'], attackers: number, defenders: number): [Loss, number][] {
  const [attack, defence] = [Math.min(ATTACK_DICE, attackers), Math.min(DEFENCE_DICE, defenders)];
  const kind = attack * DEFENCE_DICE + defence;
  if (battle === 'dice') throws[kind] ??= lossesOfThrow(attack, defence);
  const losses = battle === 'dice' ? throws[kind] : COIN;
  const all = losses.reduce((sum, { cases }) => sum + cases, 0);
  return losses.map((loss) => [loss, loss.cases / all]);
}

/** The chance to win by attackers and defenders, where `afterDefeat` is the chance that is left once these have fallen. */
function tabulate(battle: Board['battle'], most: number, afterDefeat: readonly number[]): number[][] {
  const table = [[...afterDefeat]];
  for (let attackers = 1; attackers <= most; attackers++) {
    table.push([1]);
    for (let defenders = 1; defenders < afterDefeat.length; defenders++) {
      let won = 0;
      for (const [loss, chance] of nextLosses(battle, attackers, defenders))
        won += chance * table[attackers - loss.attackers][defenders - loss.defenders];
      table[attackers].push(won);
    }
  }
  return table;
}

const tables: Partial<Record<Board['battle'], number[][]>> = {};

/** The exact chance that so many attackers take a territory. */
export function chanceToWin(battle: Board['battle'], attackers: number, defenders: number): number {
  tables[battle] ??= tabulate(battle, MOST_TROOPS, Array(MOST_TROOPS + 1).fill(0));
  return tables[battle][Math.min(MOST_TROOPS, attackers)][Math.min(MOST_TROOPS, defenders)];
}

/** The exact chance that one of several attacks takes a territory. Each meets the defenders that the last one left. */
export function chanceToTake(battle: Board['battle'], attacks: readonly number[], defenders: number): number {
  if (attacks.length === 1) return chanceToWin(battle, attacks[0], defenders);
  const chances = attacks.reduceRight(
    (later: number[], attackers) => tabulate(battle, attackers, later)[attackers],
    Array(defenders + 1).fill(0),
  );
  return chances[defenders];
}
