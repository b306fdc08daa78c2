import { expect, test } from 'vitest';
import { prepareAutomatic, prepareChoice } from '../../src/engine/prepare.ts';
import { awaitedSeats, checkInput, stepKind } from '../../src/engine/steps.ts';
import {
  blank,
  draw,
  keccak,
  only,
  openingPosition,
  playStep,
  seatList,
  seededEntropy,
} from '../../src/index.ts';
import game from './auction/rules.ts';

const CHANNEL = 77n;

function table(seats) {
  const entropy = seededEntropy(seats);
  const secrets = new Map();
  const self = {
    position: openingPosition(game, {}, seats),
    inputs(amounts = [1, 2, 3, 4]) {
      const inputs = [];
      for (const seat of seatList(awaitedSeats(game, self.position))) {
        const standpoint = { kit: { game }, channel: CHANNEL, position: self.position, seat, secrets };
        const prepared =
          prepareAutomatic(standpoint, entropy) ??
          prepareChoice(standpoint, { amount: amounts[seat] }, entropy);
        for (const { commitment, bytes } of prepared.secrets) secrets.set(commitment, bytes);
        expect(self.check(seat, prepared.input)).toBe('');
        inputs[seat] = prepared.input;
      }
      return inputs;
    },
    check: (seat, input, resigning = false) =>
      checkInput(game, CHANNEL, self.position, seat, input, resigning),
    step(inputs = self.inputs(), timedOut = 0) {
      const played = playStep(game, self.position, inputs, timedOut);
      self.position = played.after;
      return played;
    },
    until(kind) {
      while (stepKind(game, self.position) !== kind) self.step();
      return self;
    },
  };
  return self;
}

test('a roll is the keccak of the secrets that were committed before it', () => {
  const { inputs, step, check } = table(3).until('chance');
  const given = inputs();
  expect(check(1, { ...given[1], secret: given[1].secret + 1n })).toBe('wrong-secret');
  expect(check(1, given[0])).toBe('wrong-secret');
  const { roll, after } = step(given);
  expect(roll).toBe(keccak(given[0].secret, given[1].secret, given[2].secret, 0n));
  expect(after.state.prize).toBe(1 + draw(roll, 0, 6));
});

test('a roll that a forfeit interrupts is repeated with the same secrets', () => {
  const game3 = table(3).until('chance');
  const shown = game3.inputs();
  game3.step([], only(2));
  expect(game3.position.phase).toBe('repeat');
  expect(game3.step().roll).toBe(keccak(shown[0].secret, shown[1].secret, 0n, 0n));
});

test('a sealed input is hidden at the seal, and only it is accepted at the reveal', () => {
  const { inputs, step, check } = table(2).until('seal');
  const seals = inputs([5, 6]);
  expect(seals.map(({ input }) => input.amount)).toEqual([0, 0]);
  expect(check(0, { ...seals[0], input: { amount: 5 } })).toBe('unused-field');
  step(seals);
  const reveals = inputs();
  expect(check(0, { ...reveals[0], input: { amount: 7 } })).toBe('broken-seal');
  expect(step(reveals).inputs).toEqual([{ amount: 5 }, { amount: 6 }]);
});

test('after a forfeit at the reveal, the others are held to their seals', () => {
  const game3 = table(3).until('reveal');
  game3.step([], only(2));
  expect(game3.step(game3.inputs([7, 7, 7])).inputs).toEqual([{ amount: 1 }, { amount: 2 }]);
});

test('an abstention is valid only beside a resignation, and the step is then a forfeit', () => {
  const { check, step } = table(3).until('seal');
  const [resign, abstain] = ['resign', 'abstain'].map((kind) => ({ ...blank(game.stepInput), kind }));
  expect([check(1, abstain), check(1, abstain, true)]).toEqual(['nobody-resigned', '']);
  const { kind, after } = step([resign, abstain, abstain]);
  expect([kind, game.out(after.state)]).toEqual(['forfeit', only(0)]);
});
