import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MAPS } from '../../games/empires/maps.ts';
import { emptyPlan } from '../../games/empires/plan.ts';
import { seatList } from '../../src/index.ts';
import { faultGames } from '../support/fault-games.ts';

describe('four seats of Empires', () => {
  let games;
  beforeAll(async () => {
    games = await faultGames('empires');
  });
  afterAll(() => games.stop());

  /** Seats 1 and 2 hide a troop and march from there, so that a round has a proved reveal and a muster. */
  function choose({ state, seat }) {
    const plan = emptyPlan();
    if (seat !== 1 && seat !== 2) return plan;
    const from = state.territories.findIndex(({ owner }) => owner === seat);
    plan.hide[from] = 1;
    plan.marches.push({ from, to: MAPS.grid.neighbours[from].find((to) => to >= 0), troops: 1 });
    return plan;
  }
  const play = (...faults) => games.play(faults, { seats: 4, options: { rounds: 1 }, choose });
  const STEPS = ['commit', 'deal', 'seal', 'reveal', 'muster', 'roll'];

  test('a fair round has each kind of step', async () => {
    const { steps, calls } = await play();
    expect(steps.map(({ played }) => played.kind)).toEqual([
      'commit',
      'chance',
      'seal',
      'reveal',
      'play',
      'chance',
    ]);
    expect(calls.slice(4)).toEqual(['settle']);
  });

  const silences = [
    ...['vanish', 'illegal', 'stale'].flatMap((kind) => STEPS.map((step) => [kind, step])),
    ['forge-proof', 'reveal'],
    ['forge-proof', 'muster'],
  ];
  test.each(silences)(
    'a seat that commits %s at the %s is put out, and the rest finish',
    async (kind, step) => {
      const { forfeited, gains, steps } = await play(`1:${kind}@${STEPS.indexOf(step)}`);
      expect([seatList(forfeited), gains[1]]).toEqual([[1], 0n]);
      // The others go back off chain.
      expect(steps.at(-1).entry).toMatchObject({
        epoch: 1,
        signatures: expect.arrayContaining([expect.anything()]),
      });
    },
  );

  test.each(STEPS)('a seat that withholds from the %s on is made to play through the chain', async (step) => {
    const { forfeited, steps } = await play(`1:withhold@${STEPS.indexOf(step)}`);
    expect(forfeited).toBe(0);
    expect(steps.map(({ entry }) => entry.transaction !== undefined)).toEqual(
      STEPS.map((_, turn) => turn >= STEPS.indexOf(step)),
    );
  });

  test.each([
    [
      ['1:vanish@2', '2:vanish@2'],
      [1, 2],
    ],
    [
      ['1:forge-proof@0', '3:stale@4'],
      [1, 3],
    ],
    [['0:withhold@1', '2:vanish@4'], [2]],
  ])('with the faults %j, only the silent seats lose their stakes', async (faults, silent) => {
    const { forfeited, gains } = await play(...faults);
    expect([seatList(forfeited), silent.map((seat) => gains[seat])]).toEqual([silent, silent.map(() => 0n)]);
  });
});

describe('Zenet', () => {
  let games;
  beforeAll(async () => {
    games = await faultGames('zenet');
  });
  afterAll(() => games.stop());

  test('a seat that forges a proof is refused, and forfeits', async () => {
    // From the classic start a seat may finish with nothing to prove.
    const { forfeited, gains } = await games.play(['1:forge-proof@0'], { options: { start: 'quick' } });
    expect([seatList(forfeited), gains[1]]).toEqual([[1], 0n]);
  });
});
