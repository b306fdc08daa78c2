// Values as the words that `wordsOf` gives. Reading takes each word apart bit by bit, and writing checks each part's
// range. So a value is written in one way, but room that it leaves unused may hold anything when it is read.
import { firstPlaces } from '../../proving/gates/gates.ts';
import type { Sum } from '../../proving/gates/sums.ts';
import { WORD_BITS, wordCount } from '../../schema/field-words.ts';
import { byteLength, foreignFields, type Shape, type ShapeOf } from '../../schema/shapes.ts';
import { bitLength, ones } from '../model/ranges.ts';
import { bitAt, bitsOf, requireUpTo, unsigned } from './gadgets/bits.ts';
import { flagsOf, isEqual, isLess } from './gadgets/comparisons.ts';
import {
  add,
  and,
  type Bit,
  bitOf,
  type Integer,
  literal,
  multiply,
  NO,
  not,
  select,
  subtract,
  WIDEST,
  YES,
} from './gadgets/integers.ts';
import {
  contentOf,
  eachObject,
  fieldOf,
  isArray,
  isObject,
  lengthOf,
  newArray,
  newObject,
} from './model/objects.ts';
import { MISSING } from './model/paths.ts';
import type { Run } from './model/run.ts';
import {
  boolean,
  dataIn,
  type Form,
  fixed,
  holds,
  isSame,
  narrowed,
  pick,
  scalar,
  type Value,
} from './model/values.ts';

type ScalarShape = ShapeOf<'bool' | 'int' | 'bigint' | 'enum'>;

/** The highest number that stands for a value. */
function topOf({ wiring }: Run, shape: ScalarShape): bigint {
  if (shape.kind === 'bool') return 1n;
  if (shape.kind === 'int') return BigInt(shape.max - shape.min);
  if (shape.kind === 'enum') return BigInt(shape.names.length - 1);
  if (shape.max > ones(WIDEST))
    wiring.refuse(`A schema here has more than ${WIDEST} bits in one number.`, 'splitWord');
  return shape.max;
}

/** Where a scalar's bits are in the encoding, lowest first. */
function positionsOf(run: Run, shape: ScalarShape, at: number): number[] {
  return firstPlaces(bitLength(topOf(run, shape))).map((place) => at + shape.width - 1 - place);
}

/** Which word a bit of the encoding is in, and its place there. */
function placeOf(whole: Shape, position: number): [word: number, place: number] {
  const word = Math.floor(position / WORD_BITS);
  return [word, Math.min((word + 1) * WORD_BITS, 8 * byteLength(whole)) - 1 - position];
}

/** Every position that is not padding in some value. */
function usedPositions(run: Run, shape: Shape, at: number): number[] {
  const within = (part: Shape, offset: number): number[] => usedPositions(run, part, at + offset);
  const items = (item: Shape, count: number, offset: number): number[] =>
    firstPlaces(count).flatMap((index) => within(item, offset + index * item.width));
  switch (shape.kind) {
    case 'array':
      return items(shape.item, shape.length, 0);
    case 'struct':
      return shape.fields.flatMap((field) => within(field.shape, field.offset));
    case 'list':
    case 'nullable':
      return [
        ...within(shape.head, 0),
        ...items(shape.item, shape.kind === 'list' ? shape.max : 1, shape.offset),
      ];
    case 'tagged':
      return [
        ...within(shape.head, 0),
        ...shape.variants.flatMap((variant) => within(variant.shape, shape.offset)),
      ];
    default:
      return positionsOf(run, shape, at);
  }
}

/** `isThere` is unset in a variant that the value isn't, where the bits are another's. */
function read(run: Run, stream: readonly Bit[], shape: Shape, at: number, isThere: Bit): Value {
  const { wiring } = run;
  const part = (inner: Shape, offset: number, when = YES): Value =>
    read(run, stream, inner, at + offset, and(wiring, isThere, when));
  const fields = (of: ShapeOf<'struct'>, offset: number, when?: Bit): [string, Value][] =>
    of.fields.map((field) => [field.name, part(field.shape, offset + field.offset, when)]);
  switch (shape.kind) {
    case 'array':
      return newArray(
        run,
        firstPlaces(shape.length).map((index) => part(shape.item, index * shape.item.width)),
      );
    case 'struct':
      return newObject(run, fields(shape, 0));
    case 'list': {
      const length = run.number(part(shape.head, 0));
      const item = (index: number): Value =>
        part(shape.item, shape.offset + index * shape.item.width, isLess(wiring, literal(index), length));
      return newArray(run, firstPlaces(shape.max).map(item), length);
    }
    case 'nullable': {
      const has = run.scalar(part(shape.head, 0), 'boolean').integer;
      return pick(wiring, [
        [has, part(shape.item, shape.offset, has)],
        [YES, fixed(null)],
      ]);
    }
    case 'tagged': {
      const kind = part(shape.head, 0);
      return pick(
        wiring,
        shape.variants.map(({ name, shape: variant }) => {
          const when = isSame(wiring, kind, fixed(name));
          return [when, newObject(run, [['kind', fixed(name)], ...fields(variant, shape.offset, when)])];
        }),
      );
    }
    default: {
      const top = topOf(run, shape);
      const bits = unsigned(
        wiring,
        positionsOf(run, shape, at).map((position) => stream[position]),
      );
      const number = bits.range.max <= top ? bits : requireUpTo(wiring, multiply(wiring, isThere, bits), top);
      if (shape.kind === 'bool') return boolean(number);
      if (shape.kind === 'bigint') return scalar('bigint', number);
      if (shape.kind === 'int') return scalar('number', add(number, literal(shape.min)));
      const flags = flagsOf(wiring, number, shape.names.length);
      return pick(
        wiring,
        shape.names.map((name, index) => [flags[index], fixed(name)]),
      );
    }
  }
}

/** The value in some words. No proof exists for words that hold none. */
export function readWords(run: Run, shape: Shape, words: readonly Sum[]): Value {
  const positions = [...new Set(usedPositions(run, shape, 0))].sort((first, second) => second - first);
  const stream: Bit[] = [];
  for (const [word, of] of words.entries()) {
    const own = positions.filter((position) => placeOf(shape, position)[0] === word);
    if (own.length === 0) run.wiring.requireZero(of);
    const places = own.map((position) => placeOf(shape, position)[1]);
    const bits = own.length > 0 ? run.wiring.check({ kind: 'bits', of, places }) : [];
    for (const [index, position] of own.entries()) stream[position] = bitOf(bits[index]);
  }
  return read(run, stream, shape, 0, YES);
}

/** The number that stands for a scalar, which may be out of range. */
function numberOf(run: Run, shape: ScalarShape, value: Value): Integer {
  if (shape.kind === 'bool') return run.scalar(value, 'boolean').integer;
  if (shape.kind === 'bigint') return run.scalar(value, 'bigint').integer;
  if (shape.kind === 'int') return subtract(run.number(value), literal(shape.min));
  const indexOf = (form: Form): number => shape.names.indexOf(dataIn(form) as string);
  const cases = run
    .only(value, (form) => indexOf(form) >= 0)
    .map(([when, form]) => [when, literal(indexOf(form))] as const);
  return select(run.wiring, cases.slice(1), cases[0][1]);
}

type Put = (shape: ScalarShape, at: number, number: Integer) => void;

function write(run: Run, put: Put, shape: Shape, at: number, isThere: Bit, value: Value): void {
  const { wiring } = run;
  const part = (inner: Shape, offset: number, give: () => Value, when = YES): void =>
    void run.branch(when, () => write(run, put, inner, at + offset, and(wiring, isThere, when), give()));
  switch (shape.kind) {
    case 'array':
    case 'list': {
      const array = run.only(value, isArray);
      const length = lengthOf(run, array);
      const [room, offset] = shape.kind === 'list' ? [shape.max, shape.offset] : [shape.length, 0];
      if (shape.kind === 'list') part(shape.head, 0, () => scalar('number', length));
      else run.forbid(not(isEqual(wiring, length, literal(room))));
      for (const index of firstPlaces(room)) {
        const when = shape.kind === 'list' ? isLess(wiring, literal(index), length) : YES;
        part(shape.item, offset + index * shape.item.width, () => fieldOf(run, array, index), when);
      }
      return;
    }
    case 'struct': {
      const object = run.only(value, isObject);
      for (const field of shape.fields)
        part(field.shape, field.offset, () => fieldOf(run, object, field.name));
      return;
    }
    case 'nullable': {
      const has = not(isSame(wiring, value, fixed(null)));
      part(shape.head, 0, () => boolean(has));
      part(shape.item, shape.offset, () => narrowed(wiring, value, (form) => dataIn(form) !== null), has);
      return;
    }
    case 'tagged': {
      const object = run.only(value, isObject);
      const kind = fieldOf(run, object, 'kind');
      part(shape.head, 0, () => kind);
      for (const variant of shape.variants) {
        const mayBeOwn = (form: Form): boolean =>
          (contentOf(run, form).parts.get('kind') ?? []).some(([, name]) => dataIn(name) === variant.name);
        const own = (): Value => {
          const candidates = narrowed(wiring, object, mayBeOwn);
          eachObject(run, candidates, (form) => {
            const parts = foreignFields(shape, variant).map((name) => contentOf(run, form).parts.get(name));
            for (const foreign of parts)
              if (foreign) run.forbid(holds(foreign, (held) => dataIn(held) !== MISSING));
          });
          return candidates;
        };
        part(variant.shape, shape.offset, own, isSame(wiring, kind, fixed(variant.name)));
      }
      return;
    }
    default:
      put(
        shape,
        at,
        requireUpTo(wiring, multiply(wiring, isThere, numberOf(run, shape, value)), topOf(run, shape)),
      );
  }
}

/** A value's words. No proof exists for a value outside the schema. */
export function writeWords(run: Run, whole: Shape, value: Value): Integer[] {
  const { wiring } = run;
  const words = firstPlaces(wordCount(whole)).map(() => NO);
  const addAt = (position: number, number: Integer): void => {
    const [word, place] = placeOf(whole, position);
    words[word] = add(words[word], multiply(wiring, number, literal(1n << BigInt(place))));
  };
  const put: Put = (shape, at, number) => {
    const positions = positionsOf(run, shape, at);
    const isSplit = new Set(positions.map((position) => placeOf(whole, position)[0])).size > 1;
    const bits = isSplit ? bitsOf(wiring, number) : undefined;
    if (bits) for (const [place, position] of positions.entries()) addAt(position, bitAt(bits, place));
    else if (positions.length > 0) addAt(positions[0], number);
  };
  write(run, put, whole, 0, YES, value);
  return words;
}
