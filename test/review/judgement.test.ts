import { expect, test } from 'vitest';
import guide from '../../games/reversi/guide.ts';
import { judge } from '../../web/review/judgement.ts';

/** The faults of moves by seats 0 and 1 in turn, each given as its best lead and its lead as played. */
const faultsOf = (leads: number[][], isExact = false) =>
  judge(
    guide,
    leads.map(([lead, leadAsPlayed], move) => ({ seat: move % 2, best: {}, lead, leadAsPlayed, isExact })),
  ).map((judgement) => judgement.fault ?? '');

test('the same loss is a blunder in an even game, and nothing in one that is decided', () => {
  expect([0, -20, -40].flatMap((lead) => faultsOf([[lead + 7, lead - 7]]))).toEqual(['blunder', '', '']);
  expect(faultsOf([[3, -3]])).toEqual(['mistake']);
});

test('two discs are a blunder once they are known to change the result', () => {
  expect([false, true].flatMap((isExact) => faultsOf([[2, 0]], isExact))).toEqual(['', 'blunder']);
});

test('a sacrifice is excused if it wins against the best answer, but not if the answer was a blunder', () => {
  expect(
    faultsOf([
      [0, -20],
      [20, 20],
      [40, 40],
    ]),
  ).toEqual(['', '', '']);
  expect(
    faultsOf([
      [0, -20],
      [20, -40],
      [40, 40],
    ]),
  ).toEqual(['blunder', 'blunder', '']);
});
