import { beforeAll, expect, test } from 'vitest';
import { currentThrow, type Known, legalChoices } from '../../games/zenet/choices.ts';
import { hiddenAfter } from '../../games/zenet/claims.ts';
import { landing } from '../../games/zenet/movement.ts';
import zenet from '../../games/zenet/rules.ts';
import { resolve } from '../../games/zenet/secrets.ts';
import { bit, layerOf } from '../../games/zenet/squares.ts';
import { Move } from '../../games/zenet/state.ts';
import { isAccepted, seededRandom } from '../../src/index.ts';
import { loadCircuit } from '../support/circuit.ts';
import { attempt, circuitFile, FORGERIES, HONEST } from './forgeries.ts';
import { committed, honest, positionWith } from './positions.ts';
import { selfPlay } from './self-play.ts';

const circuits = {};
const accepts = ({ claim, witness }) =>
  claim.circuit === '' || circuits[claim.circuit].accepts(claim, witness);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

beforeAll(async () => {
  for (const [name, names] of Object.entries(zenet.circuits)) {
    circuits[name] = await loadCircuit(circuitFile(name), names);
  }
});

/** Every input that can be encoded, less its commitment. */
const MOVES = Move.fields[0].shape.names.flatMap((kind) =>
  range(0, 30).flatMap((from) =>
    range(0, 5).flatMap((distance) => [false, true].map((again) => ({ kind, from, distance, again }))),
  ),
);

/** The layers that a cheat would claim after this input, with the square that a quiet move leaves. */
function outcomes(known: Known, { kind, from, distance }) {
  const layer = layerOf(known.opening.hidden);
  if (kind === 'quiet') {
    const steps = BigInt(currentThrow(known));
    return range(0, 10)
      .map((at) => 1n << BigInt(at))
      .map((source) => [layer - source + (source << steps), { source }]);
  }
  const to = landing(from, distance);
  if (kind === 'hit') return [[layer - layerOf(bit(known.state.to))]];
  if (kind === 'disclosed') return [[layer - layerOf(bit(from)) + layerOf(bit(to))]];
  return [[layer + (kind === 'visible' && to === 15 ? 1n : 0n)]];
}

const keyOf = ({ kind, from, distance, again }, layer) => `${kind} ${from}+${distance} ${again} ${layer}`;

async function provable(known: Known) {
  const found = [];
  for (const move of MOVES) {
    const isEmpty = hiddenAfter(known.state, known.seat, move) === 0;
    const commitment = isEmpty ? zenet.setup({}, 2).commitments[0] : 1n;
    if (!isAccepted(zenet.check(known.state, known.seat, { ...move, commitment }))) continue;
    for (const [next, bent] of outcomes(known, move)) {
      const tried = isEmpty
        ? attempt(known, { ...move, commitment }, 0n, { nextMask: 0n, nextSalt: 0n })
        : attempt(known, move, next, bent);
      if (await accepts(tried)) found.push(keyOf(move, next));
    }
  }
  return found.sort();
}

/** Crowded ends of games, where passes, ambushes and shared squares are common. */
function crowded(seed: number): Known {
  const random = seededRandom(seed);
  const some = (from, count) =>
    from
      .map((square) => [random(), square])
      .sort()
      .slice(0, count)
      .map(([, square]) => square);
  const hiding = 1 + Math.floor(random() * 4);
  const visible = some([...range(13, 26), 28, 29, 30], 10 - hiding);
  const [own, enemy] = [visible.slice(5), visible.slice(0, 5)];
  return positionWith({
    own,
    enemy,
    hidden: some(range(15, 25), hiding),
    distance: 1 + (seed % 5),
    mask: seed % 16,
  });
}

function seededPositions(): Known[] {
  const all = [...range(1, 8).flatMap((seed) => selfPlay(seed).positions), ...range(1, 300).map(crowded)];
  const byKinds = new Map();
  for (const known of all) {
    const kinds = legalChoices(known).map((choice) => {
      const { told, hidden } = resolve(known, choice);
      const to = told.from + told.distance;
      return `${told.kind} ${[15, 26, 27, 31].includes(to) && to} ${hidden === 0n}`;
    });
    const key = `${[...new Set(kinds)].sort()} ${kinds[0].startsWith('pass') && currentThrow(known)}`;
    byKinds.set(key, known);
  }
  return [...byKinds.values()].map(committed);
}

test('each circuit stays within 1,024 constraints', () => {
  for (const { constraints } of Object.values(circuits)) expect(constraints).toBeLessThanOrEqual(1024);
});

test('of all inputs, exactly the legal moves, passes and answers can be proved', async () => {
  const kinds = new Set();
  const positions = seededPositions();
  for (const known of positions) {
    const legal = legalChoices(known).map((choice) => resolve(known, choice));
    expect(await provable(known)).toEqual(
      legal.map(({ told, hidden }) => keyOf(told, layerOf(hidden))).sort(),
    );
    for (const choice of legalChoices(known)) expect(await accepts(honest(known, choice))).toBe(true);
    for (const { told } of legal) kinds.add(told.kind);
  }
  expect(kinds.size).toBe(6);
  expect(positions.length).toBeGreaterThan(50);
});

test('every fall of joint and secret bits proves its own throw and no other', async () => {
  for (const mask of range(0, 15)) {
    for (const sticks of [mask, mask ^ 15, (mask * 7 + 3) % 16, (mask * 5 + 1) % 16]) {
      const base = positionWith({ own: [3], hidden: [25], mask });
      const known = { ...base, state: { ...base.state, sticks } };
      const marked = [...(sticks ^ mask).toString(2)].filter((digit) => digit === '1').length;
      for (const distance of range(1, 5)) {
        const tried = attempt(known, { kind: 'visible', from: 3, distance }, 1024n);
        expect(await accepts(tried)).toBe(distance === (marked || 5));
      }
    }
  }
});

test('the honest twins of the forgeries are accepted', async () => {
  for (const twin of HONEST) expect(await accepts(twin)).toBe(true);
});

test.each(Object.entries(FORGERIES))('the constraints refuse %s', async (_, forgery) => {
  expect(await accepts(forgery)).toBe(false);
});
