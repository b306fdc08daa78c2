import { invert } from '@noble/curves/abstract/modular.js';
import zenet from '../../games/zenet/rules.ts';
import { layerOf } from '../../games/zenet/squares.ts';
import { commitTo, FIELD_MODULUS } from '../../src/index.ts';
import { positionWith, setOf } from './positions.ts';

const layer = (...squares: number[]) => layerOf(setOf(squares));
const BEYOND = 2048n;

/**
 * A claim as the verifier works it out for `move`, and the witness that suits it best. `next` is the layer that
 * the cheat commits to. `signals` bends the claim itself, to reach the range checks on public inputs.
 */
export function attempt(known, move, next: bigint, { signals = {}, ...bent } = {}) {
  const { hidden, mask, salt } = known.opening;
  const witness = { layer: layerOf(hidden), mask: BigInt(mask), salt, nextMask: 3n, nextSalt: 5n, ...bent };
  const commitment = commitTo((witness.nextMask * BEYOND + next) % FIELD_MODULUS, witness.nextSalt);
  const input = { from: 0, distance: 0, again: false, commitment, ...move };
  const claim = zenet.proof(known.state, known.seat, input);
  const names = zenet.circuits[claim.circuit] ?? [];
  return {
    input,
    claim: { ...claim, signals: claim.signals.map((signal, at) => signal + (signals[names[at]] ?? 0n)) },
    witness: claim.circuit === 'move' ? { source: 0n, ...witness } : witness,
  };
}

const QUIET = { kind: 'quiet' };
const PASS = { kind: 'pass' };
const walk = (from: number, distance = 2) => ({ kind: 'visible', from, distance });

const two = positionWith({ own: [3, 14], hidden: [16, 21], enemy: [23] });
const still = layer(16, 21);
const moved = layer(18, 21);
const from16 = { source: layer(16) };
const stuck = positionWith({ hidden: [25] });
const asked = positionWith({ hidden: [17, 20], enemy: [20], landed: 20 });
const missed = positionWith({ hidden: [17], enemy: [20], landed: 20 });
const oneOver2048 = invert(BEYOND, FIELD_MODULUS);

/** The honest twins of the forgeries, which show that nothing else is wrong with those. */
export const HONEST = [
  attempt(two, QUIET, moved, from16),
  attempt(two, walk(3), still),
  attempt(stuck, PASS, layer(25)),
  attempt(asked, { kind: 'hit' }, layer(17)),
  attempt(missed, { kind: 'miss' }, layer(17)),
];

export const FORGERIES = {
  'a teleport': attempt(two, QUIET, layer(21, 25), from16),
  'an extra piece': attempt(two, QUIET, layer(16, 18, 21), from16),
  'an extra piece by a fractional mask': attempt(two, QUIET, moved, { ...from16, nextMask: oneOver2048 }),
  'a move of a piece that is not there': attempt(two, QUIET, still - layer(17) + layer(19), {
    source: layer(17),
  }),
  'a quiet move of no piece': attempt(two, QUIET, still),
  'a quiet move of two pieces': attempt(positionWith({ hidden: [16, 21] }), QUIET, layer(18, 23), {
    source: still,
  }),
  'a quiet move onto a visible piece': attempt(two, QUIET, layer(16, 23), { source: layer(21) }),
  'a quiet move past 26': attempt(stuck, QUIET, 2n * BEYOND, { source: layer(25) }),
  'a visible move onto a hidden piece': attempt(two, walk(14), still),
  'a hidden piece dropped during a visible move': attempt(two, walk(3), layer(21), from16),
  'a first landing with a second piece': attempt(positionWith({ own: [13] }), walk(13), layer(15, 25)),
  'a first landing elsewhere': attempt(positionWith({ own: [13] }), walk(13), layer(25)),
  'a chosen throw': attempt(two, walk(3, 3), still),
  'a chosen throw by another mask': attempt(two, walk(3, 3), still, { mask: 2n }),
  'a chosen throw by moving a bit of the mask into the layer': attempt(
    positionWith({ own: [3], hidden: [16], mask: 4 }),
    { ...walk(3, 1), again: true },
    layer(16) + 2n * BEYOND,
    { mask: 2n, layer: layer(16) + 2n * BEYOND, signals: { throws: 31n - 1n } },
  ),
  'an extra throw': attempt(two, { ...QUIET, again: true }, moved, from16),
  'a mask of five bits': attempt(positionWith({ hidden: [16], mask: 22 }), QUIET, layer(18), {
    ...from16,
    signals: { sticks: -16n },
  }),
  'sticks out of range': attempt(two, walk(3), still, { signals: { sticks: 16n } }),
  'throws out of range': attempt(two, walk(3), still, { signals: { throws: 32n } }),
  'a visible layer out of range': attempt(two, QUIET, moved, { ...from16, signals: { occupied: BEYOND } }),
  'a square left out of range': attempt(two, walk(3), still - BEYOND, { signals: { leaves: BEYOND } }),

  'a false pass, with a hidden move': attempt(positionWith({ hidden: [16] }), PASS, layer(16)),
  'a false pass, with a move onto 26': attempt(positionWith({ hidden: [24] }), PASS, layer(24)),
  'a false pass, with a visible move': attempt(positionWith({ own: [3], hidden: [25] }), PASS, layer(25)),
  'a false pass, with a visible move into the layer': attempt(
    positionWith({ own: [17], hidden: [25] }),
    PASS,
    layer(25),
  ),
  'a move during a pass': attempt(stuck, PASS, layer(24)),
  'open moves out of range': attempt(stuck, PASS, layer(25), { signals: { open2: 1n << 23n } }),

  'a false miss': attempt(asked, { kind: 'miss' }, layer(17, 20)),
  'a false miss from another layer': attempt(asked, { kind: 'miss' }, layer(17, 21), {
    layer: layer(17, 21),
  }),
  'a false hit': attempt(missed, { kind: 'hit' }, layer(17) - layer(20)),
  'a piece that stays after a hit': attempt(asked, { kind: 'hit' }, layer(17, 20)),
  'a move during a miss': attempt(missed, { kind: 'miss' }, layer(18)),
  'a square asked out of range': attempt(missed, { kind: 'miss' }, layer(17), {
    signals: { square: BEYOND },
  }),
};

export const circuitFile = (name: string) =>
  `${import.meta.dirname}/../../games/zenet/circuits/${name}.circom`;
