import { expect, test } from 'vitest';
import bot from '../../games/empires/bot.ts';
import { forecast } from '../../games/empires/forecast.ts';
import { refusalOf } from '../../games/empires/plan.ts';
import { Run } from '../../games/empires/run.ts';
import { Board } from '../../games/empires/state.ts';
import { encode, only, seededEntropy, seededRandom } from '../../src/index.ts';
import { boardWith, GRID, knownWith } from './boards.ts';
import { selfPlay } from './self-play.ts';

function wins(level: number, other: number, games: number, options = {}) {
  const winners = Array.from({ length: games }, (_, game) => {
    const seat = game % 2;
    return selfPlay(options, seat === 0 ? [level, other] : [other, level], game).board.winners === only(seat);
  });
  return winners.filter(Boolean).length;
}

test('level 3 beats level 1 in at least 80 of 100 games with the default options', () => {
  expect(wins(3, 1, 100, { battle: 'coin' })).toBeGreaterThanOrEqual(80);
});

test('on the world map, each level beats the one below it', () => {
  const options = { map: 'world', fog: false };
  expect(wins(2, 1, 10, options)).toBeGreaterThan(7);
  expect(wins(3, 2, 40, options)).toBeGreaterThan(23);
});

test.each(['coin', 'dice'])('level 2 marches in the first round of every deal, with %s battles', (battle) => {
  const idle = Array.from({ length: 200 }, (_, deal) => {
    const entropy = seededEntropy(deal);
    const run = new Run({ ...GRID, battle }, 2, entropy(), entropy);
    return bot.choose(run.knownTo(deal % 2), 2, seededRandom(deal));
  }).filter(({ marches }) => marches.length === 0);
  expect(idle.length).toBe(0);
});

test.each([1, 2, 3])('level %i hides troops, and its games of four survive forfeits', (level) => {
  const { steps } = selfPlay({ map: 'world', rounds: 8 }, Array(4).fill(level), level, 0.04);
  for (const { after } of steps) encode(Board, after);
  expect(steps.some(({ after }) => after.phase === 'orders' && after.hidden.some((count) => count > 0))).toBe(
    true,
  );
});

test.each([1, 2, 3])('level %i has a legal plan when its land and hideouts are full', (level) => {
  const known = knownWith(boardWith('0011', { 0: 63, 1: 63, 2: 63, 4: 63, 5: 63 }), 0, { 0: 15, 1: 15 });
  expect(refusalOf(known, bot.choose(known, level, seededRandom(level)))).toBeUndefined();
});

test('level 3 gives no order that the rules would cut down', () => {
  const { steps } = selfPlay({ map: 'world', rounds: 6 }, [3, 3], 5);
  for (const { after: state, openings } of steps.filter(({ after }) => after.phase === 'orders')) {
    const known = { state, seat: 0, opening: openings[0] };
    expect(forecast(known, bot.choose(known, 3, seededRandom(1)))).toMatchObject({
      warnings: [],
      unspent: 0,
    });
  }
});
