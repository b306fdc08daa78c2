// What the engine's steps add in a game with private rules. This file is in the rules subset, and is compiled into
// such a game's referee.
import type { Position, StepInput } from '../engine/position.ts';
import { wordsOf } from '../schema/field-words.ts';
import { keccak } from '../subset/hashes.ts';
import { has, type Seat, type SeatSet } from '../subset/seats.ts';
import { accept, type Claim, noProof, prove, refuse, type Verdict } from '../subset/verdict.ts';
import { commitmentTo, jointShares, masksOf } from './commitments.ts';
import { eachOf } from './each-of.ts';
import type { Fields, Hidden, NamedRule } from './rules.ts';

export interface HidingPosition extends Position {
  /** By seat, the commitment to its secret. */
  hidden: bigint[];
  /** By seat, the commitment to its masks for the latest roll. Empty in a game without dice. */
  masks: bigint[];
  roll: bigint;
}

export interface HidingInput extends StepInput {
  /** With a proof, the seat's next commitment. Where something is shown, its salt. Otherwise zero. */
  hidden: bigint;
}

/** In place of a rule's name, where several claim an input. It carries one proof or salt, so it can't meet them all. */
export const TWO_RULES = 'two-rules';

/** The name of the rule that an input falls under, or none. */
export function ruleFor(hidden: Hidden, state: unknown, seat: Seat, input: unknown): string {
  let found = '';
  const ask = (rule: NamedRule): void => {
    if (rule.when(state, seat, input, rule.name)) found = found === '' ? rule.name : TWO_RULES;
  };
  eachOf(hidden.proved, ask);
  eachOf(hidden.showing, ask);
  return found;
}

export function isBare(given: HidingInput): boolean {
  return given.hidden === 0n;
}

/** A seal covers the commitment too, or a seat could choose what to hide after seeing the others' inputs. */
export function sealSalt(given: HidingInput): bigint {
  return keccak(given.secret, given.hidden);
}

export function check(hidden: Hidden, position: HidingPosition, seat: Seat, given: HidingInput): Verdict {
  const name = ruleFor(hidden, position.state, seat, given.input);
  if (name === TWO_RULES) return refuse(TWO_RULES);
  const input = given.input as { secret: Fields; dice: number[] };
  let isTrue = true;
  eachOf(hidden.showing, (rule) => {
    if (name !== rule.name) return;
    if (rule.shows === 'secret') {
      isTrue = commitmentTo(hidden.secret, input.secret, given.hidden) === position.hidden[seat];
    } else {
      const masks = masksOf(input.dice, jointShares(hidden, position.roll, seat), hidden.sides);
      isTrue = commitmentTo(hidden.masks, masks, given.hidden) === position.masks[seat];
    }
  });
  if (!isTrue) return refuse('false-show');
  return name === '' && given.hidden !== 0n ? refuse('unused-field') : accept();
}

/** The signals are those that `signalNames` lists. */
export function claim(hidden: Hidden, position: HidingPosition, seat: Seat, given: HidingInput): Claim {
  const name = ruleFor(hidden, position.state, seat, given.input);
  const signals = [position.hidden[seat], given.hidden];
  let isProved = false;
  eachOf(hidden.proved, (rule) => {
    if (name !== rule.name) return;
    isProved = true;
    if (hidden.count > 0)
      signals.push(position.masks[seat], ...wordsOf(hidden.masks, jointShares(hidden, position.roll, seat)));
    signals.push(...wordsOf(rule.facts, rule.factsOf(position.state, seat)));
    eachOf(rule.told, (field) => {
      signals.push(...wordsOf(field.shape, (given.input as Fields)[field.name]));
    });
  });
  return isProved ? prove(name, signals) : noProof();
}

/** Records the seat's next commitment, before the state changes. */
export function keep(hidden: Hidden, position: HidingPosition, seat: Seat, given: HidingInput): void {
  if (given.hidden === 0n) return;
  // Only where something can be shown may the field hold a salt instead.
  const name = hidden.showing.length > 0 ? ruleFor(hidden, position.state, seat, given.input) : '';
  let isShown = false;
  eachOf(hidden.showing, (rule) => {
    if (name === rule.name) isShown = true;
  });
  if (!isShown) position.hidden[seat] = given.hidden;
}

/** In a game with dice, each seat's secret for a roll is itself the commitment to its masks. */
export function roll(
  hidden: Hidden,
  position: HidingPosition,
  inputs: StepInput[],
  seats: SeatSet,
  joint: bigint,
): void {
  if (hidden.count === 0) return;
  for (let seat = 0; seat < position.masks.length; seat++) {
    if (has(seats, seat)) position.masks[seat] = inputs[seat].secret;
  }
  position.roll = joint;
}
