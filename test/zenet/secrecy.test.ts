import { expect, test } from 'vitest';
import bot from '../../games/zenet/bot.ts';
import { currentThrow, type Known, legalChoices, resolve } from '../../games/zenet/choices.ts';
import { hiddenAfter, throwOf } from '../../games/zenet/movement.ts';
import zenet from '../../games/zenet/rules.ts';
import { squaresOf } from '../../games/zenet/squares.ts';
import { knowledgeOf, prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats, checkInput, isOver, stepKind } from '../../src/engine/steps.ts';
import { encode, openingPosition, playStep, seatList, seededEntropy, seededRandom } from '../../src/index.ts';
import { honest, kit, positionWith } from './positions.ts';
import { selfPlay } from './self-play.ts';

const ODDS = [4, 6, 4, 1, 1].map((count) => count / 16);
/** Chi-squared with four degrees of freedom passes this once in a thousand times. */
const CRITICAL = 18.47;

/** Plays through the engine's chance steps, and gives each decision with what its seat knew. */
function* engineGame(seed: number) {
  const entropy = seededEntropy(seed);
  const random = seededRandom(seed);
  const stores = [new Map(), new Map()];
  for (
    let position = openingPosition(zenet, { start: seed % 4 === 3 ? 'quick' : 'classic' }, 2);
    !isOver(zenet, position);
  ) {
    const inputs = [];
    for (const seat of seatList(awaitedSeats(zenet, position))) {
      const standpoint = { kit, channel: 9n, position, seat, secrets: stores[seat] };
      const known = knowledgeOf(standpoint);
      const prepared =
        prepareAutomatic(standpoint, entropy) ??
        prepareChoice(standpoint, bot.choose(known, 1, random), entropy);
      expect(checkInput(zenet, 9n, position, seat, prepared.input, false)).toBe('');
      for (const { commitment, bytes } of prepared.secrets) stores[seat].set(commitment, bytes);
      inputs[seat] = prepared.input;
      if (stepKind(zenet, position) === 'play') yield { known, prepared };
    }
    position = playStep(zenet, position, inputs).after;
  }
}

const decisions = Array.from({ length: 20 }, (_, seed) => [...engineGame(seed)]).flat();
const throws = decisions.map(({ known }) => known).filter(({ state }) => state.phase === 'move');
const hides = ({ state, seat }: Known) => state.hiddenCount[seat] > 0;

function chiSquared(values: number[]) {
  expect(values.length).toBeGreaterThan(300);
  const excess = (odds, index) => values.filter((value) => value === index + 1).length - odds * values.length;
  return ODDS.reduce((sum, odds, index) => sum + excess(odds, index) ** 2 / (odds * values.length), 0);
}

/** All that reaches the other seat from one choice, but for the new commitment and the proof. */
function lookOf(known: Known, choice) {
  const { input, claim } = honest(known, choice);
  const after = zenet.step(structuredClone(known.state), [input.input, input.input]);
  const bytes = encode(zenet.stepInput, { ...input, hidden: 0n });
  return { bytes, circuit: claim.circuit, signals: claim.signals.slice(2), after };
}

test('public and private throws fit the odds', () => {
  expect(chiSquared(throws.filter((known) => !hides(known)).map(currentThrow))).toBeLessThan(CRITICAL);
  expect(chiSquared(throws.filter(hides).map(currentThrow))).toBeLessThan(CRITICAL);
});

test('the joint bits say nothing about a private throw, and all about a public one', () => {
  const seemingTwos = throws.filter((known) => hides(known) && throwOf(known.state.sticks) === 2);
  expect(chiSquared(seemingTwos.map(currentThrow))).toBeLessThan(CRITICAL);
  for (const known of throws.filter((thrown) => !hides(thrown))) {
    expect(currentThrow(known)).toBe(throwOf(known.state.sticks));
  }
});

test('a seat that keeps one mask gains nothing by it', () => {
  expect(chiSquared(throws.map(({ state }) => throwOf(state.sticks ^ 15)))).toBeLessThan(CRITICAL);
});

test('each commitment to a hidden piece is new, has a long salt, and matches the public count', () => {
  const hiding = decisions
    .map(({ known }) => known)
    .filter((known) => hides(known) && known.state.phase !== 'ready');
  expect(new Set(hiding.map(({ opening }) => opening.salt)).size).toBe(hiding.length);
  for (const { state, seat, opening } of hiding) {
    expect(opening.salt >> 128n).not.toBe(0n);
    expect(squaresOf(opening.hidden)).toHaveLength(state.hiddenCount[seat]);
  }
});

test('a proof comes with just the inputs of a seat that hides a piece before or after them', () => {
  for (const { known, prepared } of decisions) {
    const willHide = hiddenAfter(known.state, known.seat, prepared.input.input) > 0;
    expect(prepared.claim.circuit !== '').toBe(hides(known) || willHide);
  }
});

test('games that differ only in a hidden move, its throw or the hidden squares look the same', () => {
  let compared = 0;
  for (const real of selfPlay(3).positions.filter((known) => hides(known) && known.state.phase === 'move')) {
    const looks = new Map();
    for (const hidden of [real.opening.hidden, (real.opening.hidden >> 1n) | (1n << 24n)]) {
      for (const mask of [0, 1, 3, 7, 15]) {
        const known = { ...real, opening: { hidden: hidden & ~0x3fffn, mask, salt: 1n } };
        for (const choice of legalChoices(known)) {
          const { kind, again } = resolve(known, choice).told;
          if (kind !== 'quiet' && kind !== 'pass') continue;
          const look = lookOf(known, choice);
          if (looks.has(kind + again)) compared++;
          else looks.set(kind + again, look);
          expect(look).toEqual(looks.get(kind + again));
        }
      }
    }
  }
  expect(compared).toBeGreaterThan(200);
});

test('a miss looks the same wherever the pieces are', () => {
  const [near, far] = [[19], [24]].map((hidden) => positionWith({ hidden, enemy: [20], landed: 20 }));
  expect(lookOf(near, { kind: 'answer' })).toEqual(lookOf(far, { kind: 'answer' }));
});

test('with the quick start, each seat hides a piece on 15 and has secret bits before the first throw', () => {
  const firsts = [3, 7, 11, 15].flatMap((seed) => {
    const moves = [...engineGame(seed)]
      .map(({ known }) => known)
      .filter(({ state }) => state.phase === 'move');
    return moves.slice(0, 1);
  });
  for (const { state, opening } of firsts) {
    expect([state.visible.map(squaresOf), state.off, squaresOf(opening.hidden)]).toEqual([
      [
        [9, 11],
        [10, 12],
      ],
      [2, 2],
      [15],
    ]);
  }
  expect(new Set(firsts.map(({ opening }) => opening.mask)).size).toBeGreaterThan(1);
});
