import { expect, test } from 'vitest';
import { fightWithDice, ignoreDuel } from '../../games/empires/battle.ts';
import { forecast } from '../../games/empires/forecast.ts';
import { chanceToTake, chanceToWin } from '../../games/empires/odds.ts';
import { refusalOf } from '../../games/empires/plan.ts';
import { Draft } from '../../games/empires/view/draft.ts';
import { pictureOf } from '../../games/empires/view/draft-picture.ts';
import { adviceOn, tellDraft } from '../../games/empires/view/draft-words.ts';
import { pick, seededEntropy, seededRandom } from '../../src/index.ts';
import { boardWith, knownWith, planOf } from './boards.ts';

const STRIPES = '0101 0101 0101 0101';

function draftAfter(taps: (number | string)[], troops = {}, hidden = {}) {
  const draft = new Draft(knownWith(boardWith(STRIPES, troops), 0, hidden));
  for (const tap of taps) typeof tap === 'string' ? draft.use(tap) : draft.tap(tap);
  return draft;
}

test('taps deploy until nothing is left, and then draw a march with all that can go', () => {
  expect(draftAfter([0, 0, 4, 0, 1], {}, { 0: 3 }).plan).toEqual(
    planOf({ deploy: { 0: 2, 4: 1 }, marches: [[0, 1, 11]] }),
  );
});

test('hiding after deploying turns open troops into hidden ones', () => {
  expect(draftAfter([0, 0, 0, 'hide', 0, 0]).plan).toEqual(planOf({ deploy: { 0: 1 }, hide: { 0: 2 } }));
});

test('a second march from one source shares its troops, and can be put first', () => {
  const draft = draftAfter(['march', 2, 1, 2, 3], { 2: 8 });
  draft.advance();
  expect(draft.plan).toEqual(
    planOf({
      marches: [
        [2, 3, 3],
        [2, 1, 4],
      ],
    }),
  );
});

test.each([
  ['A1 would be lost: it holds only 63', { 0: 62 }, { deploy: { 0: 3 } }],
  ['2 troops for A1 would be lost: it holds only 63', { 0: 63 }, { hide: { 0: 2 }, marches: [[0, 1, 1]] }],
  ['1 troop for C1 would be lost: you can’t deploy them', {}, { deploy: { 0: 3, 2: 1 } }],
  ['dropped: its source needs a second open troop', { 0: 1 }, { hide: { 0: 2 }, marches: [[0, 1, 2]] }],
  ['dropped: the two don’t border', {}, { marches: [[0, 5, 2]] }],
  [
    'The march from A1 to A2 would be cut to 2 troops',
    {},
    {
      marches: [
        [0, 1, 4],
        [0, 4, 4],
      ],
    },
  ],
])('the forecast warns: %s', (warning, troops, plan) => {
  expect(forecast(knownWith(boardWith(STRIPES, troops)), planOf(plan)).warnings).toEqual([
    expect.stringContaining(warning),
  ]);
});

test('no run of taps and edits makes a plan that would be refused, and undo takes all of it back', () => {
  const random = seededRandom('edits');
  const number = (limit) => Math.floor(random() * limit);
  for (let game = 0; game < 20; game++) {
    const draft = draftAfter([], { 0: 1, 2: 62, 4: 2 }, { 0: 14 });
    const tap = () => draft.tap(number(8));
    const use = () => draft.use(pick(['deploy', 'hide', 'march'], random));
    const edits = [
      tap,
      tap,
      tap,
      tap,
      use,
      () => draft.setAmount(number(70) - 3),
      () => draft.remove(),
      () => draft.advance(),
      () => draft.undo(),
    ];
    for (let edit = 0; edit < 80; edit++) {
      pick(edits, random)();
      expect(refusalOf(draft.known, draft.plan)).toBeUndefined();
      expect(JSON.stringify([adviceOn(draft), tellDraft(draft), pictureOf(draft, true).arrows])).not.toMatch(
        /undefined|NaN/,
      );
    }
    while (draft.canUndo) draft.undo();
    expect(draft.plan).toEqual(planOf());
  }
});

test('with dice, two attacks take a territory as often as their joint odds say, and less often than one of both', () => {
  const entropy = seededEntropy('joint');
  const fights = Array.from({ length: 3000 }, () => {
    const [battle, chance] = [
      { attacker: 0, defender: 1, attackers: 0, defenders: 5 },
      { roll: entropy(), drawn: 0 },
    ];
    for (const attackers of [2, 4])
      if (battle.defenders > 0) fightWithDice(Object.assign(battle, { attackers }), chance, ignoreDuel);
    return battle.defenders === 0;
  });
  const joint = chanceToTake('dice', [2, 4], 5);
  expect(Math.abs(fights.filter(Boolean).length / fights.length - joint)).toBeLessThan(0.025);
  expect(chanceToWin('dice', 6, 5) - joint).toBeGreaterThan(0.05);
});
