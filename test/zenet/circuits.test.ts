import { expect, test } from 'vitest';
import { currentThrow, type Known, legalChoices, resolve } from '../../games/zenet/choices.ts';
import zenet from '../../games/zenet/rules.ts';
import { squaresOf } from '../../games/zenet/squares.ts';
import { decode, isAccepted, seededRandom } from '../../src/index.ts';
import { ruleFor } from '../../src/private/steps.ts';
import { wordsOf } from '../../src/schema/field-words.ts';
import { Cheat, withoutCommitments } from '../circuits/cheat.ts';
import { judgeOf } from '../circuits/standing.ts';
import { attempt, FORGERIES, HONEST, layer, MOVE_CHOICES, witnessOf } from './forgeries.ts';
import { kit, positionWith } from './positions.ts';
import { selfPlay } from './self-play.ts';

const { circuits, cheats, accepts } = judgeOf(kit);
const { hidden } = zenet.hiding;
const quick = hidden.proved.map(({ name }) => new Cheat(withoutCommitments(circuits[name].gates)));
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const keyOf = ({ kind, from, distance, again }) => `${kind} ${from}+${distance} ${again}`;

/** Every input that some witness gets past its circuit and the public rules. */
function provable(known: Known) {
  const { state, seat } = known;
  return hidden.proved.flatMap((rule, at) =>
    (rule.name === 'move' ? MOVE_CHOICES : [undefined]).flatMap((choice) => {
      const [facts] = wordsOf(rule.facts, rule.factsOf(state, seat));
      const signals = quick[at].outcome({ binding: 1n, 'facts[0]': facts, ...witnessOf(known, choice) });
      if (!signals) return [];
      const told = rule.told.map(({ name, shape }) => [
        name,
        decode(shape, Uint8Array.of(Number(signals[`told.${name}[0]`]))),
      ]);
      const input = { from: 0, distance: 0, again: false, ...Object.fromEntries(told) };
      const counts =
        isAccepted(zenet.check(state, seat, input)) && ruleFor(hidden, state, seat, input) === rule.name;
      return counts ? [keyOf(input)] : [];
    }),
  );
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
  return [...byKinds.values()].filter(({ opening }) => opening.hidden !== 0n);
}

test('each circuit fits 2^10 constraints, with its public signals', () => {
  for (const [name, names] of Object.entries(zenet.circuits))
    expect(cheats.get(name).constraints.length + names.length + 2).toBeLessThanOrEqual(2 ** 10);
});

test('of all witnesses, exactly those of the legal moves, passes and answers are accepted', () => {
  const kinds = new Set();
  const positions = seededPositions();
  for (const known of positions) {
    const legal = legalChoices(known).map((choice) => ({ choice, ...resolve(known, choice) }));
    expect(provable(known).sort()).toEqual(legal.map(({ told }) => keyOf(told)).sort());
    for (const { choice, told, hidden: left } of legal) {
      const witnesses = [witnessOf(known, choice.kind === 'move' ? choice : undefined)];
      expect(accepts({ ...attempt(known, told, layer(...squaresOf(left))), witnesses })).toBe(true);
      kinds.add(told.kind);
    }
  }
  expect(kinds.size).toBe(6);
  expect(positions.length).toBeGreaterThan(50);
});

test('every fall of joint and secret bits proves its own throw and no other', () => {
  for (const mask of range(0, 15)) {
    for (const sticks of range(0, 15)) {
      const base = positionWith({ own: [3], hidden: [25], mask });
      const marked = [...(sticks ^ mask).toString(2)].filter((digit) => digit === '1').length;
      const walks = provable({ ...base, state: { ...base.state, sticks } }).filter((key) =>
        key.startsWith('visible'),
      );
      expect(walks.map((key) => key.split(' ')[1])).toEqual([`3+${marked || 5}`]);
    }
  }
});

test('the honest twins of the forgeries are accepted', () => {
  for (const twin of HONEST) expect(accepts(twin)).toBe(true);
});

test.each(Object.entries(FORGERIES))('the constraints refuse %s', (_, forgery) => {
  expect(accepts(forgery)).toBe(false);
});
