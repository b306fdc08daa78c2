import { describe, expect, it } from 'vitest';
import battleship from '../../examples/battleship/rules.ts';
import connectFour from '../../examples/connect-four/rules.ts';
import auction from '../../examples/dice-auction/rules.ts';
import { generalNotation } from '../../src/general/notation.ts';
import { boardInputs } from '../../src/general/view/board-inputs.ts';
import {
  array,
  type BotLevel,
  bits,
  blank,
  bool,
  defineGuide,
  encode,
  type Game,
  generalBot,
  int,
  legalChoices,
  NOBODY,
  oneOf,
  openingPosition,
  playScript,
  playStep,
  seatList,
  seededEntropy,
  seededRandom,
  struct,
} from '../../src/index.ts';
import { allValues, randomValue } from '../../src/schema/enumerate.ts';
import threeInARow from '../../template/rules.ts';

const drops = (columns: string) => ({
  steps: [...columns].map((column) => ({ input: { column: Number(column) } })),
});

/** Each seat's share of one game between general bots. A level of 0 plays at random. */
function contest(game: Game, levels: number[], seed: number) {
  const [random, entropy, bot] = [seededRandom(seed), seededEntropy(seed), generalBot({ game })];
  let state = game.setup({}, levels.length);
  while (game.isChance(state) || game.awaited(state) !== NOBODY) {
    if (game.isChance(state)) state = game.roll(state, entropy());
    const inputs = blank(game.inputs);
    for (const seat of seatList(game.awaited(state))) {
      const known = { state, seat, opening: undefined };
      const legal = legalChoices({ game }, known) as unknown[];
      inputs[seat] = levels[seat]
        ? bot.choose(known, levels[seat] as BotLevel, random)
        : legal[Math.floor(random() * legal.length)];
      expect(legal).toContainEqual(inputs[seat]);
    }
    state = game.step(state, inputs);
  }
  const shares = game.outcome(state);
  return shares.map((share) => share / shares.reduce((sum, each) => sum + each));
}

function meanShare(game: Game, levels: number[], games: number) {
  let sum = 0;
  for (let seed = 0; seed < games; seed++) {
    const seat = seed % levels.length;
    sum += contest(
      game,
      [...levels.slice(-seat || levels.length), ...levels.slice(0, -seat || undefined)],
      seed,
    )[seat];
  }
  return sum / games;
}

it('lists each value of a schema once, in the order of the encodings, and samples within it', () => {
  const schema = struct({ a: int(-1, 1), b: array(bool, 2), c: oneOf('x', 'y'), d: bits(1) });
  const encoded = allValues(schema).map((value) =>
    Buffer.from(encode(schema, value as never)).toString('hex'),
  );
  expect(new Set(encoded).size).toBe(48);
  expect(encoded).toEqual(encoded.toSorted());
  const wide = array(bits(256), 2);
  expect(encode(wide, randomValue(wide, () => 1 - 2 ** -53) as bigint[])).toHaveLength(64);
});

describe('the general bot', () => {
  it.each([
    ['takes a win', '010101', 0],
    ['blocks a line', '01010', 0],
  ])('%s', (_, columns, column) => {
    const { state } = playScript(connectFour, drops(columns));
    const known = { state, seat: state.mover, opening: undefined };
    expect(generalBot({ game: connectFour }).choose(known, 2, seededRandom(1))).toEqual({ column });
  });

  it('is stronger at each level', () => {
    expect(meanShare(connectFour, [1, 0], 20)).toBeGreaterThan(0.6);
    expect(meanShare(connectFour, [2, 1], 10)).toBeGreaterThan(0.7);
    expect(meanShare(connectFour, [3, 2], 1)).toBeGreaterThan(0.7);
  });

  it('beats random play through rolls and sealed bids', () => {
    expect(meanShare(auction, [2, 0, 0], 15)).toBeGreaterThan(0.6);
  });

  it('plays a game with secrets from its own opening alone', () => {
    const fleets = battleship.secrets;
    const bot = generalBot({ game: battleship, secrets: fleets });
    const known = { state: battleship.setup({}, 2), seat: 1, opening: fleets.nothing };
    const placed = fleets.conceal(known, bot.choose(known, 2, seededRandom(1)) as never, seededEntropy(1));
    if ('refused' in placed) throw new Error(placed.refused);
    const state = battleship.step(known.state, [placed.input, placed.input]);
    state.shots[0].fill('miss', 1);
    expect(bot.choose({ state, seat: 0, opening: placed.opening }, 3, seededRandom(1))).toEqual({
      kind: 'fire',
      square: 0,
    });
  });
});

describe('a script', () => {
  const replay = (game: Game, script: object) =>
    [...generalNotation(game).replay(JSON.stringify(script), seededEntropy(0))][0].report;

  it.each([
    ['across', '0011223', [0]],
    ['down', '60101010', [1]],
    ['rising', '01122323363', [0]],
    ['falling', '65544343303', [0]],
    ['nowhere yet', '001122', []],
  ])('finds four %s', (_, columns, winners) => {
    expect(replay(connectFour, drops(columns))).toMatchObject({ winners });
  });

  it('prints a state by its schema', () => {
    const { state } = playScript(threeInARow, { steps: [{ input: { row: 0, column: 2 } }] });
    expect(generalNotation(threeInARow).print(state)).toContain(
      'Board:\n  . . 0\n  . . .\n  . . .\nMover: seat 1',
    );
  });

  it('stops at the first refused step', () => {
    expect(replay(connectFour, drops('00000000')).refused).toEqual({ at: 6, reason: 'column-full' });
    expect(replay(connectFour, drops('00112234')).refused).toEqual({ at: 7, reason: 'game-over' });
    expect(replay(auction, { steps: [{ input: { bid: 1 } }] }).refused).toEqual({
      at: 0,
      reason: 'roll-due',
    });
    expect(replay(auction, { steps: [{ roll: '1' }, { input: { bid: 1 } }] }).refused).toEqual({
      at: 1,
      reason: 'missing-input',
    });
  });

  it('takes rolls, simultaneous inputs and forfeits', () => {
    const steps = [
      { roll: '0x2a' },
      { forfeit: [1] },
      { inputs: [{ bid: 2 }, null, { bid: 3 }] },
      { forfeit: [2] },
    ];
    expect(replay(auction, { steps })).toMatchObject({ winners: [0], state: { coins: [13, 15, 12] } });
    expect(replay(connectFour, { steps: [{ forfeit: [0] }] }).winners).toEqual([1]);
  });

  it.each([
    [drops('07'), 'steps[1].input.column is 7; give a whole number from 0 to 6'],
    [{ steps: [{ input: { colum: 1 } }] }, 'has the field "colum"'],
    [{ steps: [{}] }, 'exactly one of input, inputs, roll, forfeit'],
    [{ steps: [{ roll: -1 }] }, 'steps[0].roll is -1'],
    [{ script: 2, steps: [] }, 'use a newer release'],
    [{ options: { size: 3 }, steps: [] }, 'There is no option "size"'],
  ])('says where it is wrong: %j', (script, words) => {
    expect(() => replay(connectFour, script)).toThrow(words);
  });
});

it('takes clicks on a grid only where the input names a place on it', () => {
  expect(boardInputs(connectFour)?.at(2, 5)).toEqual({ column: 5 });
  expect(boardInputs(threeInARow)?.at(2, 1)).toEqual({ row: 2, column: 1 });
  const flat = {
    ...connectFour,
    state: struct({ cells: array(bool, 16) }),
    input: struct({ square: int(1, 16) }),
  };
  expect(boardInputs(flat as Game)?.at(2, 1)).toEqual({ square: 10 });
  expect(boardInputs({ ...connectFour, input: struct({ bid: int(0, 6) }) } as Game)).toBeUndefined();
});

it('describes moves and keeps the score with no guide', () => {
  const guide = defineGuide(connectFour);
  const given = [{ ...blank(connectFour.stepInput), input: { column: 3 } }];
  const step = playStep(connectFour, openingPosition(connectFour, {}, 2), given);
  expect(guide.title).toBe('Connect four');
  expect(guide.describe(step, ['Ann', 'Ben'])).toEqual({
    seat: 0,
    short: 'column 3',
    spoken: 'Ann plays column 3.',
  });
  expect(defineGuide(auction).score({ ...auction.setup({}, 3), points: [4, 0, 9] }, 3)).toEqual([4, 0, 9]);
});
