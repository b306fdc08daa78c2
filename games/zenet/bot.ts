import { type Bot, type BotLevel, copy, pick, type Random } from '../../src/index.ts';
import { type Choice, type Known, legalChoices, type Resolved, resolve } from './choices.ts';
import { type Guess, winningChance } from './estimate.ts';
import zenet from './rules.ts';
import { Board } from './state.ts';

/** One fall of the sticks for each throw, and the odds of that throw in 16. */
const FALLS = [
  { sticks: 0b0001, odds: 4 },
  { sticks: 0b0011, odds: 6 },
  { sticks: 0b0111, odds: 4 },
  { sticks: 0b1111, odds: 1 },
  { sticks: 0b0000, odds: 1 },
];

function knownTo(seat: number, { board, hidden }: Guess, mask = 0): Known {
  return { state: board, seat, opening: { mask, hidden: hidden[seat] } };
}

function play(guess: Guess, seat: number, choice: Choice, mask?: number): Guess {
  const { told, hidden } = resolve(knownTo(seat, guess, mask), choice) as Resolved;
  const board = zenet.step(copy(Board, guess.board), [told, told]);
  const next = { board, hidden: guess.hidden.with(seat, hidden) };
  // A piece that the bot can't see is taken to be missed.
  return board.phase === 'answer' ? play(next, 1 - seat, { kind: 'answer' }) : next;
}

/** The seat's chance to win after `depth` more throws, each played as well as its mover can. */
function prospect(guess: Guess, seat: number, depth: number): number {
  if (depth === 0 || guess.board.phase === 'over') return winningChance(guess, seat);
  const { mover } = guess.board;
  let sum = 0;
  for (const { sticks, odds } of FALLS) {
    const thrown: Guess = { board: { ...guess.board, phase: 'move', sticks }, hidden: guess.hidden };
    const chances = legalChoices(knownTo(mover, thrown)).map((choice) =>
      prospect(play(thrown, mover, choice), seat, depth - 1),
    );
    sum += odds * (mover === seat ? Math.max(...chances) : Math.min(...chances));
  }
  return sum / 16;
}

/** Level 1 plays at random, level 2 takes what looks best at once, and level 3 looks two throws further. */
function choose(known: Known, level: BotLevel, random: Random): Choice {
  const { state, seat, opening } = known;
  const choices = legalChoices(known);
  if (level === 1 || choices.length === 1) return pick(choices, random);
  const guess = { board: state, hidden: [0n, 0n].with(seat, opening.hidden) };
  const depth = level === 2 ? 0 : 2;
  const chances = choices.map((choice) => prospect(play(guess, seat, choice, opening.mask), seat, depth));
  const best = choices.filter((_, index) => chances[index] === Math.max(...chances));
  return pick(best, random);
}

const bot: Bot<Board, Known['opening'], Choice> = { choose };
export default bot;
