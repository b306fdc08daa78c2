import type { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import { coerce } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { corners, least, magnitude, most, SAFE } from '../model/ranges.ts';
import {
  type ArrayType,
  arrayOf,
  BIGINT,
  BOOLEAN,
  hasTable,
  isComposite,
  NEVER,
  NUMBER,
  presentType,
} from '../model/types.ts';
import { computed, constant, NO_VALUE, type Value } from '../model/value.ts';
import { allocate, fillLines, shorten } from '../solidity/arrays.ts';
import { blankCode, isBlankCode } from '../solidity/blanks.ts';
import { clone, deepCopy } from '../solidity/copies.ts';
import { encoded } from '../solidity/encoder.ts';
import { keccakOfWords, runtime } from '../solidity/runtime.ts';
import { valueOfShape } from '../solidity/shapes.ts';
import { call, uncheckedFunction } from '../solidity/text.ts';
import { engineName } from '../source/library.ts';
import { Arguments } from './arguments.ts';
import { truth } from './choices.ts';
import { divide } from './operators.ts';
import { eachOf, wordsOf } from './private-rules.ts';
import { change } from './stores.ts';

const MAX_ARRAY_LENGTH = 2n ** 16n;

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

function sign(args: Arguments): Value {
  return computed(NUMBER, runtime(args.frame.unit, 'sign', args.at(0, NUMBER).code), { min: -1n, max: 1n });
}

/** A number in rules is whole already, unless it is a constant. */
function rounded(round: (value: number) => number): Intrinsic {
  return (args) => {
    const data = args.given(0).constant?.data;
    return typeof data === 'number' ? constant(round(data)) : { ...args.at(0, NUMBER), lookup: undefined };
  };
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

function filled(args: Arguments): Value {
  const { program, unit } = args.frame;
  args.at(0, NUMBER);
  const given = program.typeKept(args.given(1), args.node);
  if (isComposite(presentType(given)))
    fail(args.node, '`filled` would put the same object in every place.', 'arrayFrom');
  const type = args.madeArray(given);
  const item = args.at(1, type.item);
  const filler = unit.declare(`filled ${type.key}`, `filled${unit.label(type)}`, (name) =>
    uncheckedFunction(
      `${name}(uint256 length, ${unit.type(item.type)} value) pure returns (${unit.located(type)} items)`,
      fillLines(unit, type, 'length', 'value'),
    ),
  );
  return computed(type, call(filler, args.word(0, MAX_ARRAY_LENGTH).code, item.code));
}

function unfilled(args: Arguments): Value {
  const type = args.madeArray(NEVER);
  args.at(0, NUMBER);
  const length = args.word(0, MAX_ARRAY_LENGTH).code;
  return args.frame.fresh(computed(type, allocate(args.frame.unit, type, length)), args.node);
}

function shortened(args: Arguments): Value {
  const { frame, node } = args;
  const array = args.given(0);
  change(frame, array, node);
  frame.emit(
    shorten(frame.unit, array.type as ArrayType, array.code, call('uint256', args.at(1, NUMBER).code)),
  );
  return NO_VALUE;
}

function keccak(args: Arguments): Value {
  const words = args.values.map(({ type }, index) =>
    presentType(type) === BIGINT ? args.at(index).code : args.word(index, SAFE.max).code,
  );
  return computed(BIGINT, keccakOfWords(args.frame.unit, words));
}

const BUILT_IN = new Map<unknown, Intrinsic>([
  [Math.min, extreme('min')],
  [Math.max, extreme('max')],
  [Math.abs, abs],
  [Math.sign, sign],
  ...[Math.floor, Math.ceil, Math.trunc].map((round) => [round, rounded(round)] as const),
  [Boolean, (args) => truth(args.frame, args.given(0), args.node.arguments[0])],
  [
    structuredClone,
    (args) => clone(args.frame.program, args.given(0), args.frame.keyOf(args.node), args.node),
  ],
  [BigInt, toBigint],
  [Number, toNumber],
]);

/** The engine's functions that are outside the subset. Its other helpers compile like any rule. */
const ENGINE: Record<string, Intrinsic | undefined> = {
  div: (args) => divide(args.frame.program, 'trunc', args.at(0, NUMBER), args.at(1, NUMBER), args.node),
  filled,
  unfilled,
  shorten: shortened,
  keccak,
  eachOf,
  wordsOf,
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

/** The call's result, if the compiler writes this function itself. */
export function callIntrinsic(
  frame: Frame,
  callee: unknown,
  values: readonly Value[],
  node: ts.CallExpression,
): Value | undefined {
  const intrinsic = BUILT_IN.get(callee) ?? ENGINE[engineName(callee) ?? ''];
  const args = new Arguments(frame, values, node);
  const result = intrinsic?.(args);
  if (result) args.dropRest();
  return result;
}

/** The signals that are given to `prove`, in memory. */
export function checkedSignals(
  frame: Frame,
  [circuit, signals]: readonly Value[],
  node: ts.CallExpression,
): Value {
  const { program } = frame;
  const name = circuit?.constant?.data;
  if (!signals || (typeof name === 'string' && !program.context.circuits.includes(name))) {
    fail(node, `The game has no circuit "${name}".`, 'circuit');
  }
  const list = hasTable(signals.type) ? deepCopy(program, signals, frame.keyOf(node), node) : signals;
  return coerce(program, list, arrayOf(BIGINT), node.arguments[1]);
}
