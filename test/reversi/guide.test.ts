import { expect, test } from 'vitest';
import guide from '../../games/reversi/guide.ts';
import notation from '../../games/reversi/notation.ts';
import reversi from '../../games/reversi/rules.ts';
import { blank, only, openingPosition, playStep, resolveOptions } from '../../src/index.ts';

const NAMES = ['White', 'Black'];

test('a move is announced with the discs that it turns, and with the pass that it forces', () => {
  let position = openingPosition(reversi, {}, 2);
  const told = [...notation.replay('f5f6d3g5h5h4f7h6')][0].steps.map(({ inputs }) => {
    const given = inputs.map((input) => input && { ...blank(reversi.stepInput), input });
    const played = playStep(reversi, position, given);
    position = played.after;
    return guide.describe(played, NAMES);
  });
  expect(told[0]).toEqual({ seat: 0, short: 'f5', spoken: 'White plays f5 and turns 1 disc.' });
  expect(told[7].spoken).toBe('Black plays h6 and turns 1 disc. White has no move, and passes.');
  expect(guide.describe(playStep(reversi, position, [], only(1)), NAMES)).toBeUndefined();
});

test('seat 0 is Black, unless a game names casual colours, as those of the first release do', () => {
  expect(guide.seat(0, resolveOptions(reversi.options)).name).toBe('Black');
  const names = (colours) => [0, 1].map((seat) => guide.seat(seat, { colours }).name);
  expect([names('casual'), names('tournament')]).toEqual([NAMES, ['Black', 'White']]);
});
