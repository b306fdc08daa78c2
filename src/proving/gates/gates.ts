// What a compiled circuit is made of. Each kind of gate says in one place what the prover puts into its slots, and
// which constraints hold the prover to that.
import type { Witness } from '../../parts/secrets.ts';
import {
  combine,
  inField,
  inverseOf,
  minus,
  NOTHING,
  type Sum,
  scaled,
  shifted,
  slotSum,
  total,
  UNIT,
  valueIn,
} from './sums.ts';

export type Operation =
  | { readonly kind: 'input'; readonly name: string; readonly index: number }
  /** A name for a sum that many others read. It is no wire, and has no constraint. */
  | { readonly kind: 'sum'; readonly of: Sum }
  | { readonly kind: 'product'; readonly left: Sum; readonly right: Sum; readonly plus: Sum }
  /** `of` has no bit but those at `places`, which ascend. */
  | { readonly kind: 'bits'; readonly of: Sum; readonly places: readonly number[] }
  /** `of` is below `count`. Each such value gets a flag. */
  | { readonly kind: 'oneHot'; readonly of: Sum; readonly count: number }
  | { readonly kind: 'isZero'; readonly of: Sum }
  /** `dividend` is below 2^252, `divisor` is from 1 to 2^`narrow`, and `wide + narrow` is at most 252. */
  | {
      readonly kind: 'divide';
      readonly dividend: Sum;
      readonly divisor: Sum;
      /** In bits, of the quotient and of the remainder. */
      readonly wide: number;
      readonly narrow: number;
    }
  | { readonly kind: 'require'; readonly left: Sum; readonly right: Sum; readonly equals: Sum };

/** An operation, and the first of the slots that it fills. */
export type Gate = Operation & { readonly slot: number };

/** left × right = result */
export type Constraint = readonly [left: Sum, right: Sum, result: Sum];

export interface Circuitry {
  /** What later gates may read. */
  readonly outputs: readonly Sum[];
  readonly constraints: readonly Constraint[];
  readonly slots: number;
  /** The honest values of the slots, given those of all earlier ones. */
  solve(values: readonly bigint[], inputs: Witness): bigint[];
}

/** Two different sets of this many bits never come to the same field element. */
export const MOST_BITS = 253;

export const firstPlaces = (count: number): number[] => Array.from({ length: count }, (_, place) => place);
const slotsFrom = (first: number, count: number): Sum[] =>
  firstPlaces(count).map((at) => slotSum(first + at));
const isBit = (sum: Sum): Constraint => [sum, shifted(sum, -1n), NOTHING];

/** The lowest bit is what the others leave, so it needs no wire, and their total needs no constraint. */
function bitsOf(of: Sum, [lowest, ...others]: readonly number[], slot: number): Sum[] {
  const bits = slotsFrom(slot, others.length);
  const left = minus(of, combine(bits.map((bit, at) => [1n << BigInt(others[at]), bit])));
  return [scaled(left, inverseOf(1n << BigInt(lowest))), ...bits];
}

function solveBits(value: bigint, places: readonly number[]): bigint[] {
  return places.slice(1).map((place) => (value >> BigInt(place)) & 1n);
}

/** Every term is too small to wrap round the modulus, so the equation holds in whole numbers. */
function division({ dividend, divisor, wide, narrow, slot }: Gate & { kind: 'divide' }): Circuitry {
  const [quotient, remainder] = slotsFrom(slot, 2);
  const widths = [wide, narrow, narrow];
  const bounded = [quotient, remainder, shifted(minus(divisor, remainder), -1n)];
  const starts = [slot + 2, slot + 1 + wide, slot + wide + narrow];
  return {
    outputs: [quotient, remainder],
    constraints: [
      [quotient, divisor, minus(dividend, remainder)],
      ...bounded.flatMap((sum, at) => bitsOf(sum, firstPlaces(widths[at]), starts[at]).map(isBit)),
    ],
    slots: wide + 2 * narrow - 1,
    solve(values) {
      const [whole, part] = [valueIn(dividend, values), valueIn(divisor, values) || 1n];
      const results = [whole / part, whole % part, part - (whole % part) - 1n];
      return [
        ...results.slice(0, 2),
        ...results.flatMap((value, at) => solveBits(value, firstPlaces(widths[at]))),
      ];
    },
  };
}

function inputValue(inputs: Witness, name: string, index: number): bigint {
  const value = [inputs[name]].flat()[index];
  if (value === undefined) throw new Error(`The input ${name} is missing, or too short.`);
  return inField(value);
}

export function circuitryOf(gate: Gate): Circuitry {
  const { slot } = gate;
  const first = slotSum(slot);
  const single = (solve: Circuitry['solve'], ...constraints: Constraint[]): Circuitry => ({
    outputs: [first],
    constraints,
    slots: 1,
    solve,
  });
  switch (gate.kind) {
    case 'input':
      return single((_, inputs) => [inputValue(inputs, gate.name, gate.index)]);
    case 'sum':
      return single((values) => [valueIn(gate.of, values)]);
    case 'product': {
      const { left, right, plus } = gate;
      return single(
        (values) => [inField(valueIn(left, values) * valueIn(right, values) + valueIn(plus, values))],
        [left, right, minus(first, plus)],
      );
    }
    case 'bits': {
      const outputs = bitsOf(gate.of, gate.places, slot);
      return {
        outputs,
        constraints: outputs.map(isBit),
        slots: outputs.length - 1,
        solve: (values) => solveBits(valueIn(gate.of, values), gate.places),
      };
    }
    case 'oneHot': {
      // The flags add up to 1, and each is 0 unless `of` is its value.
      const flags = slotsFrom(slot, gate.count - 1);
      const outputs = [minus(UNIT, total(flags)), ...flags];
      return {
        outputs,
        constraints: outputs.map((flag, at) => [flag, shifted(gate.of, BigInt(-at)), NOTHING]),
        slots: flags.length,
        solve(values) {
          const value = Number(valueIn(gate.of, values));
          return flags.map((_, at) => BigInt(value === at + 1));
        },
      };
    }
    case 'isZero':
      // The first constraint makes the flag 1 for zero, and the second makes it 0 for all else.
      return {
        outputs: [first],
        constraints: [
          [gate.of, slotSum(slot + 1), minus(UNIT, first)],
          [gate.of, first, NOTHING],
        ],
        slots: 2,
        solve(values) {
          const value = valueIn(gate.of, values);
          return value === 0n ? [1n, 0n] : [0n, inverseOf(value)];
        },
      };
    case 'divide':
      return division(gate);
    case 'require':
      return { outputs: [], constraints: [[gate.left, gate.right, gate.equals]], slots: 0, solve: () => [] };
  }
}

/** The sums that a gate reads. */
export function operandsOf(gate: Operation): Sum[] {
  return Object.values(gate).filter((member) => member instanceof Map);
}
