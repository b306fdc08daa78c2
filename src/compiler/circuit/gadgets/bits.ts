// Integers as their bits in two's complement, and JavaScript's bitwise operators on those.
import { firstPlaces, MOST_BITS } from '../../../proving/gates/gates.ts';
import { combine, type Sum } from '../../../proving/gates/sums.ts';
import { bitLength, fits, most, ones, type Range } from '../../model/ranges.ts';
import { keyOf, type Wiring } from '../model/wiring.ts';
import {
  add,
  type Bit,
  bitOf,
  type Integer,
  integerOf,
  knownValue,
  literal,
  NO,
  not,
  select,
  subtract,
  YES,
} from './integers.ts';

/** Lowest first. Every bit above these is `sign`. */
export interface Bits {
  readonly low: readonly Bit[];
  readonly sign: Bit;
}

const known = new WeakMap<Wiring, Map<string, Bits>>();

function knownIn(wiring: Wiring): Map<string, Bits> {
  if (!known.has(wiring)) known.set(wiring, new Map());
  return known.get(wiring) as Map<string, Bits>;
}

/** Saves taking the integer apart again. */
export function withBits(wiring: Wiring, integer: Integer, bits: Bits): Integer {
  knownIn(wiring).set(keyOf(integer.sum), bits);
  return integer;
}

export const bitAt = ({ low, sign }: Bits, place: number): Bit => low[place] ?? sign;

export function fromBits(wiring: Wiring, given: Bits): Integer {
  const { sign } = given;
  const signKey = keyOf(sign.sum);
  const low = given.low.slice(0, given.low.findLastIndex(({ sum }) => keyOf(sum) !== signKey) + 1);
  const weight = (place: number): bigint => 1n << BigInt(place);
  const end = (of: keyof Range & ('min' | 'max'), signEnd: bigint): bigint =>
    low.reduce((sum, { range }, place) => sum + range[of] * weight(place), -signEnd * weight(low.length));
  const sum = combine([
    ...low.map(({ sum }, place) => [weight(place), sum] as const),
    [-weight(low.length), sign.sum],
  ]);
  const range = { min: end('min', sign.range.max), max: end('max', sign.range.min) };
  return withBits(wiring, integerOf(sum, range), { low, sign });
}

export const unsigned = (wiring: Wiring, low: readonly Bit[]): Integer => fromBits(wiring, { low, sign: NO });

function split(wiring: Wiring, of: Sum, width: number): Bit[] {
  if (width > MOST_BITS) wiring.refuse('This is too wide to take apart.', 'narrow');
  return (
    width === 1 ? [of] : wiring.add({ kind: 'bits', of: wiring.shortened(of), places: firstPlaces(width) })
  ).map(bitOf);
}

export function bitsOf(wiring: Wiring, integer: Integer): Bits {
  const { min, max } = integer.range;
  const width = bitLength(most(max, -min - 1n));
  if (min === max) {
    const low = firstPlaces(width).map((place) => literal((min >> BigInt(place)) & 1n));
    return { low, sign: min < 0n ? YES : NO };
  }
  const found = knownIn(wiring).get(keyOf(integer.sum));
  if (found) return found;
  if (min >= 0n) return { low: split(wiring, integer.sum, width), sign: NO };
  // Lifted by 2^width, the value has the same low bits, and its top bit is set unless it was negative.
  const lifted = split(wiring, add(integer, literal(1n << BigInt(width))).sum, width + 1);
  return { low: lifted.slice(0, width), sign: not(lifted[width]) };
}

export type BitOperator = (wiring: Wiring, left: Bit, right: Bit) => Bit;

export function bitwise(wiring: Wiring, apply: BitOperator, left: Integer, right: Integer): Integer {
  const [first, second] = [bitsOf(wiring, left), bitsOf(wiring, right)];
  const at = (place: number): Bit => apply(wiring, bitAt(first, place), bitAt(second, place));
  const width = Math.max(first.low.length, second.low.length);
  return fromBits(wiring, { low: firstPlaces(width).map(at), sign: at(width) });
}

/** The low 32 bits, as JavaScript's operators on numbers take them. */
export function wrap32(wiring: Wiring, integer: Integer, isSigned: boolean): Integer {
  const width = isSigned ? 31 : 32;
  if (fits(integer.range, { min: isSigned ? -ones(width) - 1n : 0n, max: ones(width) })) return integer;
  const bits = bitsOf(wiring, integer);
  const low = firstPlaces(width).map((place) => bitAt(bits, place));
  return fromBits(wiring, { low, sign: isSigned ? bitAt(bits, width) : NO });
}

/** `count` is not negative. Each of its bits moves the value by its own weight, or leaves it. */
export function shiftRight(wiring: Wiring, value: Integer, count: Integer): Integer {
  const start = bitsOf(wiring, value);
  const low = bitsOf(wiring, count).low.reduce(
    (bits, moves, place) =>
      bits.map((bit, at) => select(wiring, [[moves, bits[at + 2 ** place] ?? start.sign]], bit)),
    [...start.low],
  );
  return fromBits(wiring, { low, sign: start.sign });
}

/** Refuses any value outside 0 to `max`, whatever branch is taken. */
export function requireUpTo(wiring: Wiring, value: Integer, max: bigint): Integer {
  const places = firstPlaces(bitLength(max));
  const limit = (part: Integer): Integer => {
    if (fits(part.range, { min: 0n, max: ones(places.length) })) return part;
    if (places.length === 0) wiring.requireZero(part.sum);
    const low = places.length === 0 ? [] : wiring.check({ kind: 'bits', of: part.sum, places });
    return knownValue(part) === undefined ? unsigned(wiring, low.map(bitOf)) : NO;
  };
  const limited = limit(value);
  limit(subtract(literal(max), limited));
  const { min, max: highest } = limited.range;
  return integerOf(limited.sum, { min: min > max ? max : min, max: highest > max ? max : highest });
}
