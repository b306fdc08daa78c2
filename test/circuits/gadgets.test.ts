// Each gadget against a prover that tries every witness it can think of, and each of its constraints shown to be needed.
import { expect, test } from 'vitest';
import { bitsOf, requireUpTo } from '../../src/compiler/circuit/gadgets/bits.ts';
import { flagsOf, isLess, isZero } from '../../src/compiler/circuit/gadgets/comparisons.ts';
import { divide } from '../../src/compiler/circuit/gadgets/division.ts';
import { multiply } from '../../src/compiler/circuit/gadgets/integers.ts';
import { poseidon } from '../../src/compiler/circuit/gadgets/poseidon.ts';
import { Wiring } from '../../src/compiler/circuit/model/wiring.ts';
import { FIELD_MODULUS, poseidon3 } from '../../src/index.ts';
import { constraintSystem } from '../../src/proving/gates/constraint-file.ts';
import { inField, inverseOf, minus, signed, valueIn } from '../../src/proving/gates/sums.ts';
import { Cheat, holds } from './cheat.ts';

const range = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at);
const GUESSES = [...range(-3, 8).map(BigInt), inverseOf(2n), inverseOf(4n), -inverseOf(2n)].map(inField);

/** Each input's range, the gadget, and what it must give; undefined where it must refuse. */
const GADGETS = {
  product: [
    [
      [-2, 2],
      [0, 2],
    ],
    (wiring, a, b) => [multiply(wiring, a, b)],
    (a, b) => [a * b + 0],
  ],
  'zero test': [[[-2, 3]], (wiring, a) => [isZero(wiring, a)], (a) => [+(a === 0)]],
  bits: [[[0, 7]], (wiring, a) => bitsOf(wiring, a).low, (a) => [a & 1, (a >> 1) & 1, a >> 2]],
  comparison: [
    [
      [0, 3],
      [0, 3],
    ],
    (wiring, a, b) => [isLess(wiring, a, b)],
    (a, b) => [+(a < b)],
  ],
  flags: [[[-1, 2]], (wiring, a) => flagsOf(wiring, a, 3), (a) => [0, 1, 2].map((at) => +(a === at))],
  division: [
    [
      [0, 3],
      [1, 4],
    ],
    (wiring, a, b) => ['trunc', 'remainder'].map((wanted) => divide(wiring, wanted, a, b)),
    (a, b) => [Math.floor(a / b), a % b],
  ],
  'range check': [
    [[-9, 12]],
    (wiring, a) => [requireUpTo(wiring, a, 4n)],
    (a) => (a >= 0 && a <= 4 ? [a] : undefined),
  ],
};

function build(name: string) {
  const [ranges, make] = GADGETS[name];
  const wiring = new Wiring(undefined);
  const inputs = ranges.map(([min, max], at) => ({
    sum: wiring.input('in', at),
    range: { min: BigInt(min), max: BigInt(max) },
  }));
  const results = make(wiring, ...inputs);
  for (const [at, { sum }] of results.entries()) wiring.requireZero(minus(sum, wiring.input('out', at)));
  const gates = wiring.finish().map(({ gate }) => gate);
  const points = ranges.reduce(
    (all, [min, max]) => all.flatMap((start) => range(min, max).map((value) => [...start, value])),
    [[]],
  );
  return { ...constraintSystem(gates), points, outputs: results.length };
}

/** Every witness whose wires are each a guess, or the one value that some constraint leaves. */
function* witnesses(constraints, wires: number, values: bigint[]) {
  if (values.length === wires) {
    yield values;
    return;
  }
  const lastWire = (constraint) => Math.max(...constraint.flatMap((sum) => [...sum.keys()]));
  const due = constraints.filter((constraint) => lastWire(constraint) === values.length);
  const forced = due.flatMap((constraint) => {
    const [atZero, atOne] = [0n, 1n].map((value) => {
      const [left, right, result] = constraint.map((sum) => valueIn(sum, [...values, value]));
      return inField(left * right - result);
    });
    return atZero === atOne ? [] : [inField(atZero * inverseOf(inField(atZero - atOne)))];
  });
  for (const value of new Set([...forced, ...GUESSES])) {
    const next = [...values, value];
    if (due.every((constraint) => holds(constraint, next))) yield* witnesses(constraints, wires, next);
  }
}

/** The first thing that a prover can show and should not, or can't and should. */
function firstFault(name: string, { constraints, wires, points, outputs }) {
  for (const point of points) {
    const wanted = GADGETS[name][2](...point)?.join();
    let isProved = false;
    for (const witness of witnesses(constraints, wires, [
      1n,
      ...point.map((value) => inField(BigInt(value))),
    ])) {
      const shown = witness.slice(-outputs).map(signed).join();
      if (shown !== wanted) return `${point} gives ${shown}`;
      isProved = true;
    }
    if (wanted !== undefined && !isProved) return `${point} has no witness`;
  }
  return undefined;
}

test.each(Object.keys(GADGETS))('a %s has its true result, and no other', (name) => {
  expect(firstFault(name, build(name))).toBeUndefined();
});

test.each(Object.keys(GADGETS))('a %s gives a false result without any one of its constraints', (name) => {
  const built = build(name);
  const needless = [...built.constraints.keys()].filter(
    (at) =>
      !/gives/.test(firstFault(name, { ...built, constraints: built.constraints.toSpliced(at, 1) }) ?? ''),
  );
  expect(needless).toEqual([]);
});

function hasher() {
  const wiring = new Wiring(undefined);
  const hashed = poseidon(wiring, ...[0, 1, 2].map((at) => wiring.input('in', at)));
  wiring.requireZero(minus(hashed, wiring.input('out')));
  return new Cheat(wiring.finish().map(({ gate }) => gate));
}

test('the hash in a circuit is the one in TypeScript', () => {
  const cheat = hasher();
  for (const words of [
    [0n, 0n, 0n],
    [1n, 2n, 3n],
    [FIELD_MODULUS - 1n, 1n << 200n, 7n],
  ])
    expect(cheat.outcome({ in: words })).toEqual({ out: poseidon3(...words) });
});

test('each constraint of the hash is all that stands in the way of some false hash', () => {
  const cheat = hasher();
  const guards = new Set();
  for (const { slot } of cheat.wires.filter(({ gate }) => gate.name !== 'in')) {
    const honest = {
      in: [1n, 2n, 3n],
      ...(slot === cheat.wires.at(-1).slot && { out: poseidon3(1n, 2n, 3n) }),
    };
    const { chosen, failing } = cheat.try(honest, (at, value) => (at === slot ? value + 1n : value));
    expect(chosen.out).not.toBe(poseidon3(1n, 2n, 3n));
    expect(failing).toHaveLength(1);
    guards.add(failing[0]);
  }
  expect(guards.size).toBe(cheat.constraints.length);
});
