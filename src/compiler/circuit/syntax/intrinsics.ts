// The built-in and engine functions that are not written in the subset.
import { firstPlaces } from '../../../proving/gates/gates.ts';
import type { Shape } from '../../../schema/shapes.ts';
import { blank } from '../../../schema/values.ts';
import { isShape } from '../../model/data-types.ts';
import { engineName } from '../../source/library.ts';
import { absolute, extreme, isLess, isZero } from '../gadgets/comparisons.ts';
import { type Bit, type Integer, literal, NO, subtract, YES } from '../gadgets/integers.ts';
import { asArray, change, deepCopy, fieldOf, LONGEST, lengthOf, newArray } from '../model/objects.ts';
import type { Run } from '../model/run.ts';
import { boolean, fixed, isSame, knownData, scalar, truthOf, type Value } from '../model/values.ts';
import { divided, type Numeric, numeric } from './operators.ts';

type Intrinsic = (run: Run, args: readonly Value[]) => Value | undefined;

const extremeOf =
  (name: 'min' | 'max'): Intrinsic =>
  (run, args) => {
    const [first = run.fail(), ...others] = args.map((arg) => run.number(arg));
    return scalar(
      'number',
      others.reduce((best, next) => extreme(run.wiring, name, best, next), first),
    );
  };

const conversionTo =
  (kind: Numeric): Intrinsic =>
  (run, [value]) =>
    numeric(run.wiring, kind, run.scalar(value, 'number', 'bigint', 'boolean').integer);

const roundingBy =
  (round: (value: number) => number): Intrinsic =>
  (run, [value]) => {
    const data = knownData(value)?.data;
    return typeof data === 'number' ? fixed(round(data)) : scalar('number', run.number(value));
  };

function signOf({ wiring }: Run, value: Integer): Integer {
  return subtract(isLess(wiring, NO, value), isLess(wiring, value, NO));
}

function lengthFrom(run: Run, value: Value): Integer {
  const length = run.number(value);
  if (length.range.max > LONGEST)
    run.wiring.refuse(`This array may have more than ${LONGEST} items.`, 'narrow');
  run.forbid(isLess(run.wiring, length, NO));
  return extreme(run.wiring, 'max', length, NO);
}

function arrayOf(run: Run, count: Value, item: Value): Value {
  const length = lengthFrom(run, count);
  return newArray(
    run,
    firstPlaces(Number(length.range.max)).map(() => item),
    length,
  );
}

function schemaIn({ wiring }: Run, value: Value): Shape {
  const data = knownData(value)?.data;
  return isShape(data) ? data : wiring.refuse('The first argument is not a constant schema.', 'schema');
}

/** Like the engine's, it looks at the items that an array has, however many its schema has. */
function isBlank(run: Run, shape: Shape, value: Value): Bit {
  const { wiring } = run;
  const onlyIf = (test: Bit, next: () => Bit, otherwise = NO): Bit =>
    truthOf(
      wiring,
      run.branch(
        test,
        () => boolean(next()),
        () => boolean(otherwise),
      ),
    );
  switch (shape.kind) {
    case 'array': {
      const length = lengthOf(run, asArray(run, value));
      const isBlankAt = (at: number): Bit =>
        onlyIf(
          isLess(wiring, literal(at), length),
          () => isBlank(run, shape.item, fieldOf(run, value, at)),
          YES,
        );
      return firstPlaces(Number(length.range.max)).reduce((all, at) => onlyIf(all, () => isBlankAt(at)), YES);
    }
    case 'list':
      return isZero(wiring, lengthOf(run, value));
    case 'struct':
      return shape.fields.reduce(
        (all, field) => onlyIf(all, () => isBlank(run, field.shape, fieldOf(run, value, field.name))),
        YES,
      );
    case 'tagged':
      return onlyIf(isBlank(run, shape.head, fieldOf(run, value, 'kind')), () =>
        isBlank(run, shape.variants[0].shape, value),
      );
    default:
      return isSame(wiring, value, fixed(blank(shape)));
  }
}

const BUILT_IN = new Map<unknown, Intrinsic>([
  [Math.min, extremeOf('min')],
  [Math.max, extremeOf('max')],
  [Math.abs, (run, [value]) => scalar('number', absolute(run.wiring, run.number(value)))],
  [Math.sign, (run, [value]) => scalar('number', signOf(run, run.number(value)))],
  ...[Math.floor, Math.ceil, Math.trunc].map((round) => [round, roundingBy(round)] as const),
  [Boolean, (run, [value]) => boolean(truthOf(run.wiring, value))],
  [structuredClone, (run, [value]) => deepCopy(run, value, new Map())],
  [BigInt, conversionTo('bigint')],
  [
    Number,
    (run, [value]) =>
      run.branch(
        isSame(run.wiring, value, fixed(null)),
        () => fixed(0),
        () => conversionTo('number')(run, [value]),
      ),
  ],
]);

const hash: Intrinsic = ({ wiring }) =>
  wiring.refuse("A hash doesn't fit a circuit's numbers.", 'publicWork');

const ENGINE: Record<string, Intrinsic | undefined> = {
  div: (run, [left, right]) => scalar('number', divided(run, 'trunc', run.number(left), run.number(right))),
  filled: (run, [count, item]) => arrayOf(run, count, item),
  unfilled: (run, [count]) => arrayOf(run, count, []),
  shorten: (run, [array, count]) =>
    void change(run, array, ({ parts, length = NO }) => ({
      parts,
      length: extreme(run.wiring, 'min', length, lengthFrom(run, count)),
    })),
  copy: (run, [, value]) => deepCopy(run, value),
  blank: (run, [schema]) => deepCopy(run, fixed(blank(schemaIn(run, schema)))),
  isBlank: (run, [schema, value]) => boolean(isBlank(run, schemaIn(run, schema), value)),
  keccak: hash,
  digest: hash,
  poseidon3: hash,
};

/** The compiler's own form of a function, if it has one. */
export function intrinsicFor(callee: unknown): Intrinsic | undefined {
  return BUILT_IN.get(callee) ?? ENGINE[engineName(callee) ?? ''];
}
