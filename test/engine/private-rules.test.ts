import { expect, test } from 'vitest';
import { testGame } from '../../cli/fault-finder/test-game.ts';
import { findGame } from '../../cli/games/load-game.ts';
import liarsDice from '../../examples/liars-dice/rules.ts';
import {
  accept,
  awaitedSeats,
  blank,
  bool,
  checkInput,
  defineGame,
  encode,
  hide,
  isOver,
  kitOf,
  knowledgeOf,
  legalChoices,
  openingPosition,
  playStep,
  prepareAutomatic,
  prepareChoice,
  seatList,
  seededEntropy,
  stepKind,
  struct,
} from '../../src/index.ts';
import game from '../authoring/hoard/rules.ts';

const kit = kitOf({ game });
const CHANNEL = 7n;

/** Each answer of a game in which both seats keep their first die. Each seat has its own entropy and store. */
function play(...seeds: (string | number)[]) {
  const seats = seeds.map((seed) => ({ entropy: seededEntropy(seed), secrets: new Map() }));
  const answers = [];
  let position = openingPosition(game, {}, 2);
  while (!isOver(game, position)) {
    const inputs = seatList(awaitedSeats(game, position)).map((seat) => {
      const { entropy, secrets } = seats[seat];
      const standpoint = { kit, channel: CHANNEL, position, seat, secrets };
      const known = knowledgeOf(standpoint);
      const prepared =
        prepareAutomatic(standpoint, entropy) ?? prepareChoice(standpoint, { kind: 'keep', die: 0 }, entropy);
      for (const { commitment, bytes } of prepared.secrets) secrets.set(commitment, bytes);
      const at = position;
      const verdictOn = (change = {}) =>
        checkInput(game, CHANNEL, at, seat, { ...prepared.input, ...change }, false);
      answers.push({ ...prepared, seat, known, verdictOn, step: `${stepKind(game, at)} ${at.state.phase}` });
      return prepared.input;
    });
    position = playStep(game, position, inputs).after;
  }
  const of = (step: string, seat = 0) =>
    answers.filter((answer) => answer.step === step && answer.seat === seat);
  return { answers, of, position };
}

const { answers, of, position } = play('ann', 'ben');
const diceOf = ({ known }) => known.opening.dice;

test('what is shown at the end is what was kept, and only the keeping needs a proof', () => {
  expect(answers.filter(({ verdictOn }) => verdictOn() !== '')).toEqual([]);
  expect(position.state.totals).toEqual(
    [0, 1].map((seat) => diceOf(of('seal keep', seat)[0])[0] + diceOf(of('seal keep', seat)[1])[0]),
  );
  expect(of('play lift')[0].input.input.dice).toEqual(diceOf(of('seal keep')[1]));
  expect(new Set(answers.filter(({ claim }) => claim.circuit).map(({ step }) => step))).toEqual(
    new Set(['reveal keep']),
  );
});

test('false dice, a false secret, and the right ones with another salt are refused', () => {
  const [[lift], [open]] = [of('play lift'), of('play open')];
  const { dice } = lift.input.input;
  const { secret } = open.input.input;
  for (const face of [1, 2, 3, 4, 5, 6])
    expect(lift.verdictOn({ input: { kind: 'lift', dice: [dice[0], face] } })).toBe(
      face === dice[1] ? '' : 'false-show',
    );
  for (const changed of [{ total: (secret.total + 1) % 13 }, { ballast: secret.ballast.with(69, 0) }])
    expect(open.verdictOn({ input: { kind: 'open', secret: { ...secret, ...changed } } })).toBe('false-show');
  for (const shown of [lift, open])
    expect(shown.verdictOn({ hidden: shown.input.hidden + 1n })).toBe('false-show');
});

test('a seal holds a seat to its next commitment, and no other step can change one', () => {
  const [reveal] = of('reveal keep');
  expect(reveal.verdictOn({ hidden: reveal.input.hidden + 1n })).toBe('broken-seal');
  for (const step of ['commit throw', 'chance throw', 'seal keep'])
    expect(of(step)[0].verdictOn({ hidden: 5n })).toBe('unused-field');
  expect(reveal.verdictOn({ kind: 'resign', secret: 0n })).toBe('unused-field');
});

test("a seat's dice are even whichever seat holds its own secrets fixed", () => {
  for (const seeds of [(at) => ['fixed', at], (at) => [at, 'fixed']]) {
    const faces = Array.from({ length: 30 }, (_, at) =>
      play(...seeds(at))
        .of('seal keep')
        .flatMap(diceOf),
    ).flat();
    const counts = [1, 2, 3, 4, 5, 6].map((face) => faces.filter((thrown) => thrown === face).length);
    // Chi-squared with five degrees of freedom passes this once in a thousand times.
    expect(counts.reduce((sum, count) => sum + (count - 20) ** 2 / 20, 0)).toBeLessThan(20.5);
  }
});

test('every input has one size, and a signal tells nothing that the rule does not', () => {
  expect(new Set(answers.map(({ input }) => encode(game.stepInput, input).length)).size).toBe(1);
  expect(game.circuits).toEqual({
    keep: ['commitment', 'next', 'masksCommitment', 'joint[0]', 'told.isOdd[0]'],
  });
});

test('a player is offered the choices of the private rule, and not what it tells', () => {
  expect(legalChoices(kit, of('seal keep')[0].known)).toEqual([0, 1].map((die) => ({ kind: 'keep', die })));
});

test('an input that two rules claim is refused, since it could meet only one', () => {
  const { dice, rule, show } = hide({ dice: { count: 1, sides: 6 } });
  const privately = {
    lift: show('dice', { when: () => true }),
    peek: rule({ when: () => true, tells: [], run: () => ({}) }),
  };
  const rules = {
    setup: () => false,
    awaited: () => 1,
    check: accept,
    isChance: () => false,
    roll: () => false,
  };
  const both = defineGame({
    name: 'both',
    seats: 2,
    state: bool,
    input: struct({ dice }),
    privately,
    ...rules,
  });
  const start = { ...openingPosition(both, {}, 2), phase: 'play' };
  expect(checkInput(both, CHANNEL, start, 0, blank(both.stepInput), false)).toBe('two-rules');
});

test('a seat that is out keeps the commitment that it can open', () => {
  const start = { ...openingPosition(liarsDice, {}, 3), phase: 'play' };
  start.state.left[1] = 0;
  const secrets = [5n, undefined, 7n].map((secret) => secret && { ...blank(liarsDice.stepInput), secret });
  expect(playStep(liarsDice, start, secrets).after.masks.slice(0, 3)).toEqual([5n, start.masks[1], 7n]);
});

test('the referee and the circuit agree with all of it', async () => {
  const tested = await testGame(findGame('test/authoring/hoard'), {
    games: 4,
    seed: 'hoard',
    maxTurns: 50,
    referee: true,
  });
  expect(tested).toMatchObject({ games: 4, faults: [] });
});
