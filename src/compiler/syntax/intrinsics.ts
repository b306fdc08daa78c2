import type { ts } from 'ts-morph';
import type { Shape } from '../../schema/shapes.ts';
import { fail } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import { clamp, corners, fits, least, magnitude, most, type Range, SAFE } from '../model/ranges.ts';
import { arrayOf, BIGINT, BOOLEAN, isComposite, isShape, NUMBER, type Type } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { encoded } from '../solidity/codec.ts';
import { fillLines, keccakOfWords, runtime } from '../solidity/runtime.ts';
import { blankCode, isBlankCode, typeOfShape, valueOfShape } from '../solidity/shapes.ts';
import { call, uncheckedFunction } from '../solidity/text.ts';
import { isEngineFile } from '../source/modules.ts';
import { nodeOfFunction } from '../source/transpile.ts';
import { functionName } from '../source/tree.ts';
import { onNumbers } from './arithmetic.ts';
import { copyOf } from './literals.ts';
import { MAX_ARRAY_LENGTH } from './members.ts';
import { requireDivisor } from './operators.ts';

/** The arguments of one call to a function that the compiler writes itself. */
class Arguments {
  readonly frame: Frame;
  readonly values: readonly Value[];
  readonly node: ts.CallExpression;

  constructor(frame: Frame, values: readonly Value[], node: ts.CallExpression) {
    this.frame = frame;
    this.values = values;
    this.node = node;
  }

  at(index: number, type?: Type): Value {
    const value = this.values[index];
    if (!value) fail(this.node, `Argument ${index + 1} is missing.`, 'Pass it.');
    if (type) requireType(value, type, this.node.arguments[index]);
    return this.frame.program.lower(value, this.node.arguments[index]);
  }

  schema(): Shape {
    const data = this.values[0]?.constant?.data;
    if (isShape(data)) return data;
    return fail(
      this.node,
      'The first argument is not a constant schema.',
      'Define the schema at module level.',
    );
  }

  /** The second argument, as the schema in the first describes it. */
  described(copied: boolean): Value {
    const { program } = this.frame;
    const type = typeOfShape(program, this.schema());
    const given = this.at(1);
    const value = copied || given.type.key !== type.key ? copyOf(program, given, this.node, true) : given;
    requireType(value, type, this.node.arguments[1]);
    return value;
  }

  /** The argument as a uint256, after a check that it is from 0 to `max`. */
  word(index: number, max: bigint): { code: string; range: Range } {
    const value = this.at(index);
    if (value.type === BOOLEAN)
      return { code: `uint256(${value.code} ? 1 : 0)`, range: { min: 0n, max: 1n } };
    if (value.type !== BIGINT) requireType(value, NUMBER, this.node.arguments[index]);
    const typed = this.frame.program.typed(value);
    const code = value.type === BIGINT ? typed : call('uint256', typed);
    const limits = { min: 0n, max };
    const checked = fits(value.range, limits) ? code : runtime(this.frame.unit, 'atMost', code, `${max}`);
    return { code: checked, range: clamp(value.range, limits) };
  }
}

type Intrinsic = (args: Arguments) => Value;

function extreme(name: 'min' | 'max'): Intrinsic {
  return (args) =>
    args.values.slice(1).reduce(
      (best, _, index) => {
        const next = args.at(index + 1, NUMBER);
        const range = corners(best.range, next.range, name === 'min' ? least : most);
        return computed(NUMBER, runtime(args.frame.unit, name, best.code, next.code), range);
      },
      args.at(0, NUMBER),
    );
}

function abs(args: Arguments): Value {
  const { code, range } = args.at(0, NUMBER);
  return computed(NUMBER, runtime(args.frame.unit, 'abs', code), { min: 0n, max: magnitude(range) });
}

function toBigint(args: Arguments): Value {
  const value = args.at(0);
  if (value.type === BIGINT) return value;
  if (value.constant && value.type === NUMBER) return constant(value.range.min);
  const { code, range } = args.word(0, SAFE.max);
  return computed(BIGINT, code, range);
}

function toNumber(args: Arguments): Value {
  if (args.at(0).type === NUMBER) return args.at(0);
  const { code, range } = args.word(0, SAFE.max);
  return computed(NUMBER, call('int256', code), range);
}

function div(args: Arguments): Value {
  const [dividend, divisor] = [args.at(0, NUMBER), args.at(1, NUMBER)];
  requireDivisor(divisor, args.node);
  if (dividend.constant && divisor.constant) return constant(Number(dividend.range.min / divisor.range.min));
  return onNumbers(args.frame.program, '/', dividend, divisor);
}

function filled(args: Arguments): Value {
  const { unit } = args.frame;
  args.at(0, NUMBER);
  const item = args.at(1);
  if (isComposite(item.type)) {
    fail(
      args.node,
      '`filled` would put the same object in every place.',
      'Use `blank(array(Item, length))`.',
    );
  }
  const type = arrayOf(item.type);
  const filler = unit.declare(`filled ${type.key}`, `filled${unit.label(type)}`, (name) =>
    uncheckedFunction(
      `${name}(uint256 length, ${unit.type(item.type)} value) pure returns (${unit.located(type)} items)`,
      fillLines(unit, type, 'length', 'value'),
    ),
  );
  return computed(type, call(filler, args.word(0, BigInt(MAX_ARRAY_LENGTH)).code, item.code));
}

function keccak(args: Arguments): Value {
  const words = args.values.map(({ type }, index) =>
    type === BIGINT ? args.at(index).code : args.word(index, SAFE.max).code,
  );
  return computed(BIGINT, keccakOfWords(args.frame.unit, words));
}

const BUILT_IN = new Map<unknown, Intrinsic>([
  [Math.min, extreme('min')],
  [Math.max, extreme('max')],
  [Math.abs, abs],
  [BigInt, toBigint],
  [Number, toNumber],
]);

/** The engine's functions that are outside the subset. Its other helpers compile like any rule. */
const ENGINE: Record<string, Intrinsic | undefined> = {
  div,
  filled,
  keccak,
  copy: (args) => args.described(true),
  blank: (args) =>
    valueOfShape(args.frame.program, args.schema(), blankCode(args.frame.program, args.schema())),
  isBlank: (args) =>
    computed(BOOLEAN, isBlankCode(args.frame.program, args.schema(), args.described(false).code)),
  digest: (args) =>
    computed(
      BIGINT,
      `uint256(keccak256(${encoded(args.frame.program, args.schema(), args.described(false).code)}))`,
    ),
  poseidon3: (args) =>
    computed(
      BIGINT,
      runtime(args.frame.unit, 'poseidon3', ...[0, 1, 2].map((at) => args.at(at, BIGINT).code)),
    ),
};

/** The name of a function, if it is one of the engine's own. */
export function engineName(callee: unknown): string | undefined {
  const node = nodeOfFunction(callee);
  return node && isEngineFile(node.getSourceFile().fileName) ? functionName(node) : undefined;
}

/** The call's result, if the compiler writes this function itself. */
export function callIntrinsic(
  frame: Frame,
  callee: unknown,
  values: readonly Value[],
  node: ts.CallExpression,
): Value | undefined {
  const intrinsic = BUILT_IN.get(callee) ?? ENGINE[engineName(callee) ?? ''];
  return intrinsic?.(new Arguments(frame, values, node));
}
