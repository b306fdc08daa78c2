import { describe, expect, test } from 'vitest';
import bot from '../../games/empires/bot.ts';
import { countTerritories } from '../../games/empires/holdings.ts';
import game from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { NEUTRAL } from '../../games/empires/state.ts';
import { knowledgeOf, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats, checkInput, claimOf, stepKind } from '../../src/engine/steps.ts';
import {
  encode,
  has,
  only,
  openingPosition,
  playStep,
  seatList,
  seededEntropy,
  seededRandom,
  sharesOf,
} from '../../src/index.ts';
import { GRID, planOf } from './boards.ts';

const CHANNEL = 7n;

/** Seats that play through the engine's commitments and seals. */
function tableOf(seats: number, options = {}) {
  const [entropy, random, kept] = [seededEntropy(seats), seededRandom(seats), new Map()];
  const table = {
    position: openingPosition(game, { ...GRID, rounds: 5, ...options }, seats),
    standpoint: (seat) => ({
      kit: { game, secrets },
      channel: CHANNEL,
      position: table.position,
      seat,
      secrets: kept,
    }),
    awaited: () => seatList(awaitedSeats(game, table.position)),
    stage: () => `${stepKind(game, table.position)} ${table.position.state.phase}`,
    prepare(seat) {
      const at = table.standpoint(seat);
      const prepared =
        prepareAutomatic(at, entropy) ?? prepareChoice(at, bot.choose(knowledgeOf(at), 1, random), entropy);
      for (const { commitment, bytes } of prepared.secrets) kept.set(commitment, bytes);
      expect(checkInput(game, CHANNEL, table.position, seat, prepared.input, false)).toBe('');
      return prepared.input;
    },
    step() {
      const inputs = [0, 1, 2, 3].map((seat) =>
        table.awaited().includes(seat) ? table.prepare(seat) : undefined,
      );
      table.position = playStep(game, table.position, inputs).after;
    },
    runTo(stage: string) {
      while (table.awaited().length > 0 && table.stage() !== stage) table.step();
      if (stage !== 'the end') expect(table.stage()).toBe(stage);
    },
    forfeit(gone: number) {
      table.position = playStep(game, table.position, [], gone).after;
      encode(game.position, table.position);
    },
  };
  return table;
}

describe.each([
  'commit deal',
  'chance deal',
  'seal orders',
  'reveal orders',
  'play muster',
  'chance resolve',
])('a forfeit at the step "%s"', (stage) => {
  test('turns one of four neutral, and the others play to the end', () => {
    const table = tableOf(4);
    table.runTo(stage);
    const [gone] = table.awaited();
    const before = table.position.state;
    table.forfeit(only(gone));
    const { state } = table.position;
    expect([game.out(state), state.hidden[gone], state.marches[gone][0].troops]).toEqual([only(gone), 0, 0]);
    expect(state.territories).toEqual(
      before.territories.map((land) => ({ ...land, owner: land.owner === gone ? NEUTRAL : land.owner })),
    );
    table.runTo('the end');
    const shares = sharesOf(game, table.position);
    expect([countTerritories(table.position.state, gone), shares[gone], Math.max(...shares)]).toEqual([
      0, 0, 1,
    ]);
  });

  test('makes the last seat win at once', () => {
    const table = tableOf(2);
    table.runTo(stage);
    const [gone] = table.awaited();
    table.forfeit(only(gone));
    expect([table.awaited(), sharesOf(game, table.position)]).toEqual([[], [gone, 1 - gone]]);
  });
});

test('seats that all forfeit at once split the pot, without one that was out before', () => {
  const table = tableOf(3);
  table.runTo('seal orders');
  table.forfeit(0b010);
  table.forfeit(0b101);
  expect([table.awaited(), sharesOf(game, table.position), game.out(table.position.state)]).toEqual([
    [],
    [1, 0, 1],
    0b010,
  ]);
});

test('after a forfeit at the reveal, the same sealed orders and the same proofs are good', () => {
  const table = tableOf(4, { map: 'world' });
  table.runTo('reveal orders');
  const reveals = () =>
    [1, 2, 3].map((seat) => [table.prepare(seat), claimOf(game, table.position, seat, table.prepare(seat))]);
  const before = reveals();
  table.forfeit(only(0));
  expect(table.stage()).toBe('reveal orders');
  expect(reveals()).toEqual(before);
  expect(before.map(([, claim]) => claim.circuit)).toContain('hide');
});

test('a muster that only the forfeiting seats owed is skipped', () => {
  const table = tableOf(4);
  do {
    table.step();
    table.runTo('play muster');
  } while (table.awaited().length > 2);
  table.forfeit(awaitedSeats(game, table.position));
  expect(table.stage()).toBe('chance resolve');
});

test('whatever the orders, a seal is one fresh word and needs no proof', () => {
  const table = tableOf(2);
  table.runTo('seal orders');
  const own = table.position.state.territories.findIndex(({ owner }) => has(only(0), owner));
  const busy = planOf({
    deploy: { [own]: 1 },
    hide: { [own]: 2 },
    marches: Array(4).fill([own, own ^ 1, 5]),
  });
  const entropy = seededEntropy('seals');
  const sent = [planOf(), planOf(), busy, busy].map((plan) =>
    prepareChoice(table.standpoint(0), plan, entropy),
  );
  const outsides = sent.map(
    ({ input, claim }) => `${encode(game.stepInput, { ...input, commitment: 0n })} ${claim.circuit}`,
  );
  expect(new Set(outsides).size).toBe(1);
  expect(new Set(sent.map(({ input }) => input.commitment)).size).toBe(4);
});
