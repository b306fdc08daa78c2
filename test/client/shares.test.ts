import { expect, test } from 'vitest';
import { causeText, outcomeHeadline } from '../../channel/display/outcome-words.ts';

const names = ['Ann', 'Ben', 'Cleo'];
const wordsFor = (shares: number[], mine = [0]) => {
  const outcome = { kind: 'rules', shares };
  return `${outcomeHeadline({ names, mine }, outcome).text}. ${causeText({ names, mine, outcome })}`.trim();
};

test('unequal shares are shown as what they are, and equal ones as a win or a draw', () => {
  expect(wordsFor([3, 1, 0])).toBe('You came out ahead. Shares: Ann 75%, Ben 25%, Cleo 0%.');
  expect(wordsFor([1, 2, 2])).toBe('Ben and Cleo came out ahead. Shares: Ann 20%, Ben 40%, Cleo 40%.');
  expect([wordsFor([0, 7, 0]), wordsFor([2, 2, 2])]).toEqual(['Ben won.', 'A draw.']);
});
