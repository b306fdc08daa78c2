import { beforeAll, expect, test } from 'vitest';
import empires from '../../games/empires/rules.ts';
import secrets from '../../games/empires/secrets.ts';
import { FIELD_MODULUS } from '../../src/index.ts';
import { bindClaim } from '../../src/proving/prover.ts';
import { loadCircuit } from '../support/circuit.ts';
import { proverFor } from '../support/circuit-prover.ts';
import { among, circuitFile, FORGERIES, HONEST, hiding, on, showing } from './forgeries.ts';
import { selfPlay } from './self-play.ts';

const circuits = {};
const accepts = ({ claim, witness }) => circuits[claim.circuit].accepts(claim, witness);
const pairsOf = (values: number[]) => values.flatMap((first) => values.map((second) => [first, second]));
/** The last two territories, where a carry would leave the layer. */
const layerOf = ([first, second]: number[]) =>
  (on(40, first) + on(41, second) + FIELD_MODULUS) % FIELD_MODULUS;
const setOf = (flags: number[]) => among(...[40, 41].filter((_, index) => flags[index]));

beforeAll(async () => {
  for (const [name, names] of Object.entries(empires.circuits))
    circuits[name] = await loadCircuit(circuitFile(name), names);
});

/** Every claim of a game on the world map, with the witness that the secret-handling code gives. */
function claimsOfAGame() {
  const { steps } = selfPlay({ map: 'world', rounds: 5 }, [3, 1, 1], 3);
  return steps.flatMap(({ before: state, inputs, openings }, index) =>
    inputs.flatMap((input, seat) => {
      const claim = input && empires.proof(state, seat, input);
      if (!claim?.circuit) return [];
      return [
        {
          claim,
          witness: secrets.witness(
            { state, seat, opening: steps[index - 1].openings[seat] },
            input,
            openings[seat],
          ),
        },
      ];
    }),
  );
}

test('each circuit fits 2^11 constraints, with its public signals', () => {
  for (const [name, names] of Object.entries(empires.circuits)) {
    expect(circuits[name].constraints + names.length + 2).toBeLessThanOrEqual(2 ** 11);
  }
});

test('every honest claim is accepted', async () => {
  const claims = claimsOfAGame();
  expect(new Set(claims.map(({ claim }) => claim.circuit))).toEqual(new Set(['hide', 'muster']));
  for (const honest of [...HONEST, ...claims]) expect(await accepts(honest)).toBe(true);
});

test.each(Object.entries(FORGERIES))('%s is refused', async (_, forgery) => {
  expect(await accepts(forgery)).toBe(false);
});

test('hiding accepts exactly the legal witnesses', async () => {
  for (const held of [
    [0, 0],
    [14, 1],
    [1, 15],
  ]) {
    for (const owned of pairsOf([0, 1])) {
      for (const added of pairsOf([-1, 0, 1, 2, 15, 16])) {
        const isLegal = added.every(
          (count, at) => count >= 0 && held[at] + count <= 15 && (count === 0 || owned[at] === 1),
        );
        const count = added[0] + added[1];
        const next = layerOf(added.map((troops, at) => troops + held[at]));
        const tried = hiding(layerOf(added), Math.max(0, count), {
          layer: layerOf(held),
          owned: setOf(owned),
          next,
        });
        expect(await accepts(tried), `${added} onto ${held}, owning ${owned}`).toBe(isLegal);
      }
    }
  }
});

test('mustering accepts exactly the true counts', async () => {
  for (const held of [
    [0, 0],
    [0, 1],
    [15, 2],
  ]) {
    for (const involved of pairsOf([0, 1])) {
      for (const shown of pairsOf([0, 1, 2, 15])) {
        const next = layerOf(held.map((troops, at) => troops - shown[at]));
        const tried = showing(layerOf(shown), setOf(involved), { layer: layerOf(held), next });
        const isTrue = shown.every((count, at) => count === held[at] * involved[at]);
        expect(await accepts(tried), `${shown} of ${held}, involving ${involved}`).toBe(isTrue);
      }
    }
  }
});

test.each(['hide', 'muster'])(
  'the committed key proves %s, for one seat and one set of signals only',
  async (circuit) => {
    const prover = await proverFor('empires');
    const { claim, witness } = claimsOfAGame().findLast((made) => made.claim.circuit === circuit);
    const bound = bindClaim(claim, 1n, 0);
    const proof = await prover.prove(bound, witness);
    expect(await prover.verify(bound, proof)).toBe(true);
    expect(await prover.verify(bindClaim(claim, 1n, 1), proof)).toBe(false);
    for (const [at, signal] of bound.signals.entries()) {
      expect(await prover.verify({ circuit, signals: bound.signals.with(at, signal + 1n) }, proof)).toBe(
        false,
      );
    }
  },
);
