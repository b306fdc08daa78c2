import { describe, expect, test } from 'vitest';
import { allowanceOf, countTerritories } from '../../games/empires/holdings.ts';
import { MAPS } from '../../games/empires/maps.ts';
import { chanceToWin, lossesOfThrow } from '../../games/empires/odds.ts';
import { ordersOf } from '../../games/empires/plan.ts';
import { reportRound } from '../../games/empires/report.ts';
import empires from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { Board, NEUTRAL } from '../../games/empires/state.ts';
import { copy, encode, seededEntropy } from '../../src/index.ts';
import { honestly } from '../circuits/standing.ts';
import { boardWith, GRID, knownWith, planOf } from './boards.ts';
import { selfPlay } from './self-play.ts';

const HALVES = '0011 0011 0011 0011';
const reveal = (board, ...plans) =>
  empires.step(
    copy(Board, board),
    [0, 1, 2, 3].map((seat) => ordersOf(planOf(plans[seat]))),
  );
const resolve = (board, roll = 1n) => empires.roll(copy(Board, board), roll);
const troopsOn = (board, ...places) => places.map((at) => board.territories[at].troops);
const marchesOf = (board, seat) => board.marches[seat].filter(({ troops }) => troops > 0).map(Object.values);

describe('the maps', () => {
  test.each([
    ['grid', 16, 24, 8],
    ['world', 42, 83, 24],
  ])(
    'the %s has %i territories, %i borders that go both ways, and regions worth %i',
    (name, size, borders, bonus) => {
      const { neighbours, regions } = MAPS[name];
      expect(neighbours.flat()).toHaveLength(2 * borders);
      expect(neighbours.every((others, at) => others.every((other) => neighbours[other].includes(at)))).toBe(
        true,
      );
      expect(regions.flatMap(({ territories }) => territories).sort((a, b) => a - b)).toEqual([
        ...Array(size).keys(),
      ]);
      expect(regions.reduce((sum, region) => sum + region.bonus, 0)).toBe(bonus);
    },
  );

  test("the grid's public board fits the first 256-bit word", () => {
    const boards = selfPlay({}, [3, 3, 2, 1], 1).steps.map(({ after }) => after);
    const { marches } = boards[0];
    const rests = boards.map((board) =>
      encode(Board, { ...board, marches })
        .slice(32)
        .join(),
    );
    expect(boards.length).toBeGreaterThan(10);
    expect(new Set(rests).size).toBe(1);
  });

  test.each([2, 3, 4])('the deal gives %i seats equal shares, and the rest is neutral', (seats) => {
    const board = resolve(empires.setup({ ...GRID, map: 'world' }, seats));
    const counts = [...Array(seats).keys(), NEUTRAL].map((owner) => countTerritories(board, owner));
    expect(counts).toEqual([...Array(seats).fill(Math.floor(42 / seats)), 42 % seats]);
  });
});

describe('the reveal', () => {
  test('the allowance is a third of the territories, at least 3, plus whole regions', () => {
    expect(allowanceOf(boardWith('0101 0101'), 0)).toBe(3);
    expect(allowanceOf(boardWith('0000 0000 0000 0001'), 0)).toBe(5 + 6);
  });

  test('hidden troops come first, then territories in order; overflow costs, and foreign land does not', () => {
    const board = reveal(boardWith(HALVES, { 0: 62 }), {
      hide: { 13: 2 },
      deploy: { 0: 3, 2: 5, 4: 9, 5: 1 },
    });
    expect([board.hidden[0], ...troopsOn(board, 0, 2, 4, 5)]).toEqual([2, 63, 7, 9, 7]);
  });

  test('marches that are wrong are dropped, involve nothing, and the rest close ranks', () => {
    const marches = [
      [2, 1, 3],
      [0, 1, 3],
      [1, 3, 3],
      [4, 5, 63],
    ];
    const board = reveal(
      boardWith(HALVES, { 0: 1 }),
      { marches },
      {
        marches: [
          [3, 7, 0],
          [15, 41, 2],
          [41, 15, 2],
        ],
      },
    );
    expect([marchesOf(board, 0), board.marches[0][0].from, marchesOf(board, 1)]).toEqual([
      [[4, 5, 63]],
      4,
      [],
    ]);
    expect(board.territories.flatMap(({ isInvolved }, at) => (isInvolved ? [at] : []))).toEqual([4, 5]);
  });

  test('on the grid, marches past the fourth and deployments off the map change nothing', () => {
    const marches = [...Array(4).fill([0, 0, 0]), ...Array(4).fill([0, 1, 1])];
    expect(reveal(boardWith(HALVES), { marches, deploy: { 30: 3 } })).toEqual(reveal(boardWith(HALVES)));
  });

  test('at most half the allowance, rounded up, can be hidden, and none without fog', () => {
    const check = (count, fog) =>
      empires.check(boardWith(HALVES, {}, { fog }), 0, ordersOf(planOf({ hide: { 0: count } })));
    expect([check(4, true), check(5, true), check(0, false), check(1, false)]).toEqual([
      '',
      'hides-too-many',
      '',
      'hides-too-many',
    ]);
  });

  test('orders that hide nothing keep the commitment and need no proof', () => {
    const known = knownWith(boardWith(HALVES), 0, { 0: 2 });
    expect(honestly({ game: empires, secrets }, known, planOf())).toMatchObject({
      input: { hidden: 0n },
      claim: { circuit: '' },
    });
  });
});

describe('the muster', () => {
  const known = knownWith(boardWith(HALVES, { 1: 60 }), 0, { 1: 5, 12: 4 });
  const state = reveal(known.state, {}, { marches: [[2, 1, 3]] });
  const { input, opening } = secrets.conceal({ ...known, state }, planOf(), seededEntropy(1));

  test('only a seat with hidden troops and an involved territory is asked, and it shows only those', () => {
    expect([state.phase, empires.awaited(state)]).toEqual(['muster', 0b01]);
    const after = empires.step(copy(Board, state), [input]);
    expect([after.phase, after.hidden[0], ...troopsOn(after, 1, 12), opening.hidden[12]]).toEqual([
      'resolve',
      4,
      63,
      7,
      4,
    ]);
    expect(reveal(known.state, {}, { marches: [[2, 3, 3]] }).phase).toBe('resolve');
  });

  test('more troops than the seat hides are refused without a look at the proof', () => {
    expect(empires.check(state, 0, { ...input, troops: planOf({ deploy: { 1: 10 } }).deploy })).toBe(
      'false-muster',
    );
  });

  test('it carries no orders', () => {
    expect(empires.check(state, 0, { ...input, hidden: 1 })).toBe('unused-field');
    expect(
      empires.check(state, 0, { ...input, marches: input.marches.with(7, { from: 0, to: 1, troops: 0 }) }),
    ).toBe('unused-field');
  });
});

describe('resolving', () => {
  test('the lead passes from seat to seat, and a march from a fallen source is skipped', () => {
    const results = [0, 1].map((round) => {
      const board = { ...boardWith(HALVES, { 1: 60, 2: 3 }), round };
      const revealed = reveal(board, { marches: [[1, 2, 50]] }, { marches: [[2, 3, 2]] });
      return reportRound(revealed, 1n).map(({ seat, result }) => `${seat} ${result}`);
    });
    expect(results).toEqual([
      ['0 conquest', '1 skipped'],
      ['1 transfer', '0 conquest'],
    ]);
  });

  test('a transfer leaves one behind, and stops at 63', () => {
    const board = resolve(
      reveal(boardWith(HALVES, { 5: 61 }), {
        marches: [
          [0, 1, 63],
          [4, 5, 6],
        ],
      }),
    );
    expect(troopsOn(board, 0, 1, 4, 5)).toEqual([1, 13, 5, 63]);
  });

  test('three dice against two end 2–0, 1–1 and 0–2 in 2890, 2611 and 2275 of 7776 throws', () => {
    const cases = (attack, defence) => lossesOfThrow(attack, defence).map((loss) => loss.cases);
    expect([cases(3, 2), cases(2, 2)]).toEqual([
      [2890, 2611, 2275],
      [295, 420, 581],
    ]);
    expect([cases(1, 1), cases(2, 1), cases(3, 1), cases(1, 2)]).toEqual([
      [15, 21],
      [125, 91],
      [855, 441],
      [55, 161],
    ]);
  });

  test.each([
    ['dice', 5, 5, 0.506, 2000],
    ['coin', 3, 2, 11 / 16, 600],
  ])('with %s, %i against %i win as often as the odds say', (battle, attackers, defenders, known, trials) => {
    expect(chanceToWin(battle, attackers, defenders)).toBeCloseTo(known, 3);
    const board = reveal(boardWith(HALVES, { 2: defenders }, { battle }), { marches: [[1, 2, attackers]] });
    const entropy = seededEntropy(battle);
    const won = Array.from({ length: trials }, () => resolve(board, entropy())).filter(
      (after) => after.territories[2].owner === 0,
    );
    expect(Math.abs(won.length / trials - known)).toBeLessThan(1.5 / Math.sqrt(trials));
  });

  test.each(['dice', 'coin'])(
    'the report of a round with %s ends where the rules do, and accounts for every troop',
    (battle) => {
      const rounds = selfPlay({ map: 'world', battle, rounds: 6 }, [3, 2, 1], 2).steps.filter(
        ({ before }) => before.phase === 'resolve',
      );
      const armies = (board) => board.territories.map(({ owner, troops }) => [owner, troops]);
      const total = (board) => board.territories.reduce((sum, { troops }) => sum + troops, 0);
      expect(rounds).toHaveLength(6);
      for (const { before, after, roll } of rounds) {
        const episodes = reportRound(before, roll);
        expect(armies(episodes.at(-1).after)).toEqual(armies(after));
        expect(episodes.flatMap(({ duels }) => duels)).toHaveLength(total(before) - total(after));
      }
    },
  );
});

describe('the end', () => {
  test('a seat that loses its last territory is out, and the last one wins', () => {
    const conquer = (owners) =>
      resolve(reveal(boardWith(owners, { 0: 63, 1: 1 }), { marches: [[0, 1, 62]] }));
    const [goesOn, ends] = [conquer('012'), conquer('01')];
    expect([goesOn.phase, empires.out(goesOn), empires.awaited(goesOn)]).toEqual(['orders', 0b010, 0b101]);
    expect([ends.phase, empires.outcome(ends)]).toEqual(['over', [1, 0, 0, 0]]);
  });

  test.each([
    ['most territories win', '001', { 2: 63 }, 0, [1, 0, 0, 0]],
    ['then most troops, hidden ones too', '01', { 0: 8 }, 2, [0, 1, 0, 0]],
    ['and a tie splits the pot', '01122', { 1: 5 }, 2, [0, 1, 1, 0]],
  ])('after the last round %s', (_, owners, troops, hidden, shares) => {
    const { state } = knownWith(boardWith(owners, troops, { rounds: 1 }), 1, { 1: hidden });
    expect(empires.outcome(resolve(reveal(state)))).toEqual(shares);
  });
});
