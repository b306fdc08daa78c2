import { expect, test } from 'vitest';
import empires from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { Orders } from '../../games/empires/state.ts';
import { blank, FIELD_MODULUS, poseidon3 } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { honestly, judgeOf } from '../circuits/standing.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { boardWith, knownWith, planOf } from './boards.ts';

const kit = { game: empires, secrets };
const { cheats, accepts } = judgeOf(kit);

type Troops = Record<number, number>;
/** Troops by territory as one word, in which a count out of range spills into its neighbour. */
const wordOf = (troops: Troops) =>
  Object.entries(troops).reduce(
    (word, [at, count]) => word + (BigInt(count) << BigInt(4 * (41 - +at))),
    FIELD_MODULUS,
  ) % FIELD_MODULUS;
const plus = (first: Troops, second: Troops, sign = 1) => ({
  ...first,
  ...Object.fromEntries(Object.entries(second).map(([at, count]) => [at, (first[at] ?? 0) + sign * count])),
});

const HELD = { 3: 15, 20: 2, 41: 7 };

/** Seat 0 holds all of the world but territories 5 and 6, and those that `foreign` lists. */
function seatWith(held: Troops, foreign: number[] = []) {
  const owners = Array.from({ length: 42 }, (_, at) => ([5, 6, ...foreign].includes(at) ? 1 : 0));
  return knownWith(boardWith(owners.join(''), {}, { map: 'world' }), 0, held);
}

function attempt(known, input, unseen: bigint[], { opened, next, signals }) {
  const witness = { secret: [wordOf(opened)], salt: known.opening.salt, nextSalt: 12n, unseen };
  return {
    known,
    input: { ...blank(Orders), ...input },
    next: poseidon3(wordOf(next), 0n, 12n),
    witnesses: [witness],
    signals,
  };
}

/** `held` is what the seat has committed to, `opened` what it claims that to be, and `next` what it commits to. */
function hiding(
  added: Troops,
  hidden: number,
  { held = HELD, opened = held, next = plus(opened, added), foreign = [], signals = {} } = {},
) {
  return attempt(seatWith(held, foreign), { hidden }, [wordOf(added)], { opened, next, signals });
}

function showing(
  shown: Troops,
  involved: number[],
  { held = HELD, opened = held, next = plus(opened, shown, -1), signals = {} } = {},
) {
  const known = seatWith(held);
  known.state.phase = 'muster';
  for (const at of involved) known.state.territories[at].isInvolved = true;
  return attempt(known, { troops: Object.assign(blank(Orders).troops, shown) }, [], {
    opened,
    next,
    signals,
  });
}

const FORGERIES = {
  'hiding from another layer than the committed one': hiding({ 4: 1 }, 1, { opened: { 4: 9 } }),
  "hiding on another's territory": hiding({ 5: 1 }, 1),
  'hiding more than the count': hiding({ 4: 3 }, 2),
  'hiding fewer than the count': hiding({ 4: 1 }, 2),
  'a sixteenth troop, which carries into the next territory': hiding({ 3: 1 }, 1),
  'moving a troop that is already hidden': hiding({ 41: 2, 20: -1 }, 1),
  'hiding past the last territory': hiding({ 4: 1, [-1]: 1 }, 1),
  'a set of own territories that is too wide': hiding({ 4: 1 }, 1, { signals: { 'facts[0]': 1n } }),
  'committing to more than was hidden': hiding({ 4: 1 }, 1, { next: plus(HELD, { 4: 2 }) }),
  'mustering from another layer than the committed one': showing({}, [20], { opened: { 4: 2 } }),
  'keeping troops hidden on an involved territory': showing({ 20: 1 }, [20]),
  'showing troops that are elsewhere': showing({ 4: 2 }, [4]),
  'showing troops that are not involved': showing({ 20: 2 }, [4]),
  'showing troops and keeping them too': showing({ 20: 2 }, [20], { next: HELD }),
  'showing sixteen troops for one next door': showing({ 21: 32 }, [20, 21], {
    held: { 20: 2, 30: 15, 31: 15 },
    next: { 30: 15, 31: 15 },
  }),
  'moving troops during a muster': showing({}, [4], { next: plus(HELD, { 20: -1, 4: 1 }) }),
  'a set of involved territories that is too wide': showing({}, [4], { signals: { 'facts[0]': 1n } }),
  'mustering from a layer that is too wide': showing({}, [4], { opened: plus(HELD, { [-1]: 1 }) }),
};

const pairsOf = (values: number[]) =>
  values.flatMap((first) => values.map((second) => ({ 40: first, 41: second })));
const PAIR = [40, 41];

test('each circuit fits 2^11 constraints, with its public signals', () => {
  for (const [name, names] of Object.entries(empires.circuits))
    expect(cheats.get(name).constraints.length + names.length + 2).toBeLessThanOrEqual(2 ** 11);
});

test('the honest twins of the forgeries are accepted', () => {
  for (const twin of [hiding({ 4: 1, 41: 8 }, 9), showing({ 20: 2 }, [4, 20]), showing({}, [4])])
    expect(accepts(twin)).toBe(true);
});

test.each(Object.entries(FORGERIES))('%s is refused', (_, forgery) => {
  expect(accepts(forgery)).toBe(false);
});

test('hiding accepts exactly the legal witnesses', () => {
  for (const held of [
    { 40: 0, 41: 0 },
    { 40: 14, 41: 1 },
    { 40: 1, 41: 15 },
  ]) {
    for (const foreign of [[], [40], [41]]) {
      for (const added of pairsOf([-1, 0, 1, 2, 16])) {
        const count = added[40] + added[41];
        const isLegal = PAIR.every(
          (at) => added[at] >= 0 && held[at] + added[at] <= 15 && (added[at] === 0 || !foreign.includes(at)),
        );
        // A word can't tell 16 troops from one next door, so it is tried with the count of neither.
        if (count > 0 && count < 16)
          expect(
            accepts(hiding(added, count, { held, foreign })),
            JSON.stringify({ added, held, foreign }),
          ).toBe(isLegal);
      }
    }
  }
});

test('mustering accepts exactly the true counts', () => {
  for (const held of [
    { 40: 0, 41: 1 },
    { 40: 15, 41: 2 },
  ]) {
    for (const involved of [[4], [40], [41], PAIR]) {
      for (const shown of pairsOf([0, 1, 2, 15])) {
        const isTrue = PAIR.every((at) => shown[at] === (involved.includes(at) ? held[at] : 0));
        expect(accepts(showing(shown, involved, { held })), JSON.stringify({ shown, held, involved })).toBe(
          isTrue,
        );
      }
    }
  }
});

test.each([
  ['hide', seatWith(HELD)],
  ['muster', showing({}, [20]).known],
])('the committed key proves %s, for one seat and one set of signals only', async (circuit, known) => {
  const prover = await proverFor('empires');
  const { claim, witness } = honestly(kit, known, planOf({ hide: { 4: 2 } }));
  expect(claim.circuit).toBe(circuit);
  const bound = bindClaim(claim, 1n, 0);
  const proof = await prover.prove(bound, witness);
  expect(await prover.verify(bound, proof)).toBe(true);
  expect(await prover.verify(bindClaim(claim, 1n, 1), proof)).toBe(false);
  for (const [at, signal] of bound.signals.entries())
    expect(await prover.verify({ circuit, signals: bound.signals.with(at, signal + 1n) }, proof)).toBe(false);
});
