import { invert } from '@noble/curves/abstract/modular.js';
import zenet from '../../games/zenet/rules.ts';
import { FIELD_MODULUS, poseidon3 } from '../../src/index.ts';
import { wordsOf } from '../../src/schema/field-words.ts';
import { positionWith, setOf } from './positions.ts';

const { secret: Secret, proved } = zenet.hiding.hidden;
const [NEXT_MASK, NEXT_SALT] = [3, 5n];
const wordOf = (hidden: bigint, mask: number) => wordsOf(Secret, { hidden, mask })[0];
export const layer = (...squares: number[]) => wordOf(setOf(squares), squares.length > 0 ? NEXT_MASK : 0);

/** Every choice that a move's witness can hold. */
export const MOVE_CHOICES = Array.from({ length: 62 }, (_, at) => ({ from: at >> 1, hidden: at % 2 === 1 }));

export function witnessOf({ opening }, choice?) {
  const unseen = wordsOf(proved[choice ? 0 : 1].unseen, { choice: choice ?? {}, random: NEXT_MASK });
  return { secret: [wordOf(opening.hidden, opening.mask)], salt: opening.salt, nextSalt: NEXT_SALT, unseen };
}

/**
 * An input, the word that the cheat commits to with it, and every witness that might suit. `signals` bends the claim
 * itself, to reach the range checks on public inputs.
 */
export function attempt(known, move, next: bigint, { signals = {}, ...bent } = {}) {
  const choices = ['pass', 'hit', 'miss'].includes(move.kind) ? [undefined] : MOVE_CHOICES;
  return {
    known,
    input: { from: 0, distance: 0, again: false, ...move },
    next: poseidon3((next + FIELD_MODULUS) % FIELD_MODULUS, 0n, NEXT_SALT),
    witnesses: choices.map((choice) => ({ ...witnessOf(known, choice), ...bent })),
    signals,
  };
}

const QUIET = { kind: 'quiet' };
const PASS = { kind: 'pass' };
const walk = (from: number, distance = 2) => ({ kind: 'visible', from, distance });

const two = positionWith({ own: [3, 14], hidden: [16, 21], enemy: [23] });
const still = layer(16, 21);
const moved = layer(18, 21);
const stuck = positionWith({ hidden: [25] });
const asked = positionWith({ hidden: [17, 20], enemy: [20], landed: 20 });
const missed = positionWith({ hidden: [17], enemy: [20], landed: 20 });
const MASK_UNIT = wordOf(0n, 1);
const [from16] = witnessOf(two, { from: 16, hidden: true }).unseen;
const [randomUnit] = wordsOf(proved[0].unseen, { choice: { from: 0, hidden: false }, random: 1 });
/** The mask that would add a piece on 25 to the next word. */
const fraction = (setOf([25]) * invert(MASK_UNIT, FIELD_MODULUS)) % FIELD_MODULUS;

/** The honest twins of the forgeries, which show that nothing else is wrong with those. */
export const HONEST = [
  attempt(two, QUIET, moved),
  attempt(two, QUIET, moved, { unseen: [from16] }),
  attempt(two, walk(3), still),
  attempt(positionWith({ own: [13] }), walk(13), layer(15)),
  attempt(stuck, PASS, layer(25)),
  attempt(asked, { kind: 'hit' }, layer(17)),
  attempt(missed, { kind: 'miss' }, layer(17)),
];

export const FORGERIES = {
  'a teleport': attempt(two, QUIET, layer(21, 25)),
  'an extra piece': attempt(two, QUIET, layer(16, 18, 21)),
  'an extra piece by a fractional mask': attempt(two, QUIET, layer(18, 21, 25), {
    unseen: [from16 + fraction * randomUnit],
  }),
  'a move of a piece that is not there': attempt(two, QUIET, layer(16, 19, 21)),
  'a quiet move of no piece': attempt(two, QUIET, still),
  'a quiet move of two pieces': attempt(positionWith({ hidden: [16, 21] }), QUIET, layer(18, 23)),
  'a quiet move onto a visible piece': attempt(two, QUIET, layer(16, 23)),
  'a quiet move onto 26': attempt(positionWith({ hidden: [24] }), QUIET, layer()),
  'a quiet move past 26': attempt(stuck, QUIET, layer(15)),
  'a visible move onto a hidden piece': attempt(two, walk(14), still),
  'a hidden piece dropped during a visible move': attempt(two, walk(3), layer(21)),
  'a first landing with a second piece': attempt(positionWith({ own: [13] }), walk(13), layer(15, 25)),
  'a first landing elsewhere': attempt(positionWith({ own: [13] }), walk(13), layer(25)),
  'a chosen throw': attempt(two, walk(3, 3), still),
  'a chosen throw by another mask': attempt(two, walk(3, 3), still, { secret: [wordOf(setOf([16, 21]), 2)] }),
  'a chosen throw by a word past the modulus': attempt(two, walk(3, 3), still, {
    secret: [wordOf(setOf([16, 21]), 6) + FIELD_MODULUS],
  }),
  'an extra throw': attempt(two, { ...QUIET, again: true }, moved),
  'a secret mask with nothing hidden': attempt(
    positionWith({ hidden: [24] }),
    { kind: 'disclosed', from: 24, distance: 2 },
    wordOf(0n, NEXT_MASK),
  ),
  'a mask of five bits': attempt(two, QUIET, moved + 16n * MASK_UNIT, {
    unseen: [from16 + 16n * randomUnit],
  }),
  'sticks out of range': attempt(two, walk(3), still, { signals: { 'facts[0]': 16n * MASK_UNIT } }),
  'a throw out of range': attempt(two, walk(3), still, { signals: { 'told.distance[0]': 256n } }),
  'a visible layer out of range': attempt(two, QUIET, moved, { signals: { 'facts[0]': 1n << 25n } }),
  'a square left out of range': attempt(two, walk(3), still, { signals: { 'told.from[0]': 256n } }),

  'a false pass, with a hidden move': attempt(positionWith({ hidden: [16] }), PASS, layer(16)),
  'a false pass, with a move onto 26': attempt(positionWith({ hidden: [24] }), PASS, layer(24)),
  'a false pass, with a visible move': attempt(positionWith({ own: [3], hidden: [25] }), PASS, layer(25)),
  'a false pass, with a visible move into the layer': attempt(
    positionWith({ own: [17], hidden: [25] }),
    PASS,
    layer(25),
  ),
  'a move during a pass': attempt(stuck, PASS, layer(24)),
  'open moves out of range': attempt(stuck, PASS, layer(25), { signals: { 'facts[0]': 1n << 12n } }),

  'a false miss': attempt(asked, { kind: 'miss' }, layer(17, 20)),
  'a false miss from another layer': attempt(asked, { kind: 'miss' }, layer(17, 21), {
    secret: [wordOf(setOf([17, 21]), 6)],
  }),
  'a false hit': attempt(missed, { kind: 'hit' }, layer(17)),
  'a piece that stays after a hit': attempt(asked, { kind: 'hit' }, layer(17, 20)),
  'a move during a miss': attempt(missed, { kind: 'miss' }, layer(18)),
  'a square asked out of range': attempt(missed, { kind: 'miss' }, layer(17), {
    signals: { 'facts[0]': 256n },
  }),
};
