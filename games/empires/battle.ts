import { draw, drawBigint, FIELD_MODULUS, poseidon3 } from '../../src/index.ts';

/** A round's roll, and how many values have been drawn from it. */
export interface Chance {
  readonly roll: bigint;
  drawn: number;
}

export interface Battle {
  readonly attacker: number;
  readonly defender: number;
  attackers: number;
  defenders: number;
}

/** Is told of each duel, once its loser has lost a troop. */
export type OnDuel = (battle: Battle) => void;

function duel(battle: Battle, attackerWins: boolean, onDuel: OnDuel): void {
  if (attackerWins) battle.defenders--;
  else battle.attackers--;
  onDuel(battle);
}

export function fightWithCoins(battle: Battle, chance: Chance, onDuel: OnDuel): void {
  const nonce = drawBigint(chance.roll, chance.drawn, FIELD_MODULUS);
  chance.drawn++;
  let coins = poseidon3(BigInt(battle.attacker + 1), BigInt(battle.defender + 1), nonce);
  while (battle.attackers > 0 && battle.defenders > 0) {
    duel(battle, (coins & 1n) === 0n, onDuel);
    coins = coins >> 1n;
  }
}

/** The best two of some dice. */
export interface Hand {
  highest: number;
  second: number;
}

export function addDie(hand: Hand, die: number): void {
  hand.second = Math.max(hand.second, Math.min(hand.highest, die));
  hand.highest = Math.max(hand.highest, die);
}

function throwDice(chance: Chance, count: number): Hand {
  const hand = { highest: 0, second: 0 };
  for (let die = 0; die < count; die++) addDie(hand, draw(chance.roll, chance.drawn + die, 6));
  chance.drawn += count;
  return hand;
}

/** Highest meets highest and second meets second. A tie goes to the defender. */
export function compareHands(battle: Battle, attack: Hand, defence: Hand, onDuel: OnDuel): void {
  const hasSecondPair = battle.attackers > 1 && battle.defenders > 1;
  duel(battle, attack.highest > defence.highest, onDuel);
  if (hasSecondPair) duel(battle, attack.second > defence.second, onDuel);
}

export const ATTACK_DICE = 3;
export const DEFENCE_DICE = 2;

export function fightWithDice(battle: Battle, chance: Chance, onDuel: OnDuel): void {
  while (battle.attackers > 0 && battle.defenders > 0) {
    const attack = throwDice(chance, Math.min(ATTACK_DICE, battle.attackers));
    const defence = throwDice(chance, Math.min(DEFENCE_DICE, battle.defenders));
    compareHands(battle, attack, defence, onDuel);
  }
}

/** The referee has no audience. */
export function ignoreDuel(_battle: Battle): void {}
