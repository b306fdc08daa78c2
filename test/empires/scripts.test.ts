import { expect, test } from 'vitest';
import guide from '../../games/empires/guide.ts';
import notation from '../../games/empires/notation.ts';
import empires from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { seededEntropy } from '../../src/index.ts';
import { boardWith, GRID, knownWith, planOf } from './boards.ts';

const replay = (script) =>
  [...notation.replay(JSON.stringify({ seats: 2, deal: '0x1', ...script }), seededEntropy(1))][0];
const roundOf = (...orders) => ({ orders, roll: '0x2' });
const dealt = replay({ rounds: [] });
const own = dealt.report.owners.indexOf(0);
const foreign = dealt.report.owners.indexOf(1);

test('a script hides troops, adds up a territory that it names twice, and can forfeit', () => {
  const first = roundOf(
    {
      deploy: [
        [own, 1],
        [own, 1],
      ],
      hide: [[own, 1]],
    },
    {},
  );
  const { report } = replay({ rounds: [first, roundOf({}, 'forfeit')] });
  expect([report.troops[own], report.hidden[own], report.owners[foreign], report.winners]).toEqual([
    9,
    1,
    null,
    [0],
  ]);
});

test.each([
  ['hides-too-many', [roundOf({}, { hide: [[foreign, 9]] })]],
  ['hides-abroad', [roundOf({ hide: [[own, 1]] }, { hide: [[own, 1]] })]],
  ['too-many-marches', [roundOf({ marches: Array(5).fill([0, 1, 1]) }, {})]],
  ['no-orders', [roundOf({}, null)]],
  ['game-over', [roundOf({}, 'forfeit'), roundOf({}, null)]],
])('a round that is refused with %s leaves the position before it', (reason, rounds) => {
  const before = replay({ rounds: rounds.slice(0, -1) }).report;
  expect(replay({ rounds }).report).toEqual({ ...before, refused: { at: rounds.length - 1, reason } });
});

test.each([
  [{ seats: 5, rounds: [] }, 'seats is 5; give a whole number from 2 to 4'],
  [{ options: { map: 'moon' }, rounds: [] }, 'Line 1: The option map is "moon"; use grid or world'],
  [{ deal: 12, rounds: [] }, 'deal is 12; give 0x and up to 64 hexadecimal digits'],
  [{ rounds: [roundOf({})] }, 'one entry for each of the 2 seats'],
  [{ rounds: [roundOf({ march: [] }, {})] }, 'rounds[0].orders[0] has the field "march"'],
  [{ rounds: [roundOf({ deploy: [[16, 1]] }, {})] }, 'deploy[0][0] is 16; give a whole number from 0 to 15'],
  [{ rounds: [roundOf({ marches: [[0, 1]] }, {})] }, 'give [from, to, troops]'],
])('a script that is wrong gets an error that says where: %j', (script, message) => {
  expect(() => replay(script)).toThrow(message);
});

test.each([
  ['not-a-count', { deploy: { 0: -1 } }],
  ['unknown-territory', { marches: [[0, 16, 1]] }],
  ['hideout-full', { hide: { 0: 2 } }],
  ['hides-abroad', { hide: { 1: 1 } }],
])('a plan is refused with %s before it is sealed, and the guide has words for it', (refused, plan) => {
  expect(secrets.conceal(knownWith(boardWith('01'), 0, { 0: 14 }), planOf(plan), seededEntropy(1))).toEqual({
    refused,
  });
  expect(guide.reasons[refused]).toMatch(/\.$/);
});

test('the position prints as rows of armies', () => {
  expect(
    notation
      .print(boardWith('0011 ....', { 1: 12 }))
      .split('\n')
      .slice(0, 2),
  ).toEqual(['R7   R12  B7   B7', '.7   .7   .7   .7']);
});

test('the guide tells a round by its conquests, and labels every option', () => {
  const before = { ...boardWith('012'), phase: 'resolve' };
  const after = { ...boardWith('002'), round: 1, playing: 0b101 };
  const step = { kind: 'chance', before: { state: before }, after: { state: after }, inputs: [], roll: 1n };
  expect(guide.describe(step, ['Ann', 'Ben', 'Cy']).spoken).toBe('Round 1. Ann takes B1. Ben is out.');
  expect([Object.keys(guide.options), Object.keys(empires.options)]).toEqual([
    Object.keys(GRID),
    Object.keys(GRID),
  ]);
});
