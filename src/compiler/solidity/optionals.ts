import { BIGINT, isInMemory, type Type } from '../model/types.ts';
import { FIRST_PRESENT, MISSING, UNDEFINED } from './optional-words.ts';
import { REFUSE } from './runtime.ts';
import { assembly, call, uncheckedFunction } from './text.ts';
import type { Unit } from './unit.ts';

/** The lines that turn a `value` into a `word` above the absent ones, and back. */
function conversions(type: Type): [wrap: string[], unwrap: string[]] {
  if (isInMemory(type)) return [assembly(['word := value']), assembly(['value := word'])];
  switch (type.kind) {
    case 'number':
      return [['word = uint256(value + 2 ** 60);'], ['value = int256(word) - 2 ** 60;']];
    case 'boolean':
      return [
        [`word = value ? ${FIRST_PRESENT + 1n} : ${FIRST_PRESENT};`],
        [`value = word > ${FIRST_PRESENT};`],
      ];
    case 'string':
      // No ASCII name has the top bit.
      return [['word = uint256(value) ^ 2 ** 255;'], ['value = bytes32(word ^ 2 ** 255);']];
    case 'bigint':
      // It needs every word there is, so it is kept in memory.
      return [
        assembly(['word := mload(0x40)', 'mstore(word, value)', 'mstore(0x40, add(word, 32))']),
        assembly(['value := mload(word)']),
      ];
    default:
      return [[`word = value + ${FIRST_PRESENT};`], [`value = word - ${FIRST_PRESENT};`]];
  }
}

export function wrapped(unit: Unit, type: Type, code: string): string {
  const wrapper = unit.declare(`wrap ${unit.type(type)} ${type.kind}`, `wrap${unit.label(type)}`, (name) =>
    uncheckedFunction(
      `${name}(${unit.located(type)} value) pure returns (uint256 word)`,
      conversions(type)[0],
    ),
  );
  return call(wrapper, code);
}

/** Reverts on null and undefined. */
export function unwrapped(unit: Unit, type: Type, code: string): string {
  const unwrapper = unit.declare(
    `unwrap ${unit.type(type)} ${type.kind}`,
    `unwrap${unit.label(type)}`,
    (name) =>
      uncheckedFunction(`${name}(uint256 word) pure returns (${unit.located(type)} value)`, [
        `if ${isAbsent('word')} ${REFUSE}`,
        ...conversions(type)[1],
      ]),
  );
  return call(unwrapper, code);
}

export function isAbsent(code: string): string {
  return `(${code} < ${FIRST_PRESENT})`;
}

/** A field as the rules read it. */
export function missingAsUndefined(unit: Unit, code: string): string {
  const reader = unit.declare('field', 'field', (name) =>
    uncheckedFunction(`${name}(uint256 word) pure returns (uint256)`, [
      `return word == ${MISSING} ? ${UNDEFINED} : word;`,
    ]),
  );
  return call(reader, code);
}

/** `===` on two optional bigints, whose words are only their addresses. */
export function areSameBigints(unit: Unit, first: string, second: string): string {
  const comparer = unit.declare('same bigints', 'areSameBigints', (name) =>
    uncheckedFunction(`${name}(uint256 a, uint256 b) pure returns (bool)`, [
      `if (${isAbsent('a')} || ${isAbsent('b')}) return a == b;`,
      `return ${unwrapped(unit, BIGINT, 'a')} == ${unwrapped(unit, BIGINT, 'b')};`,
    ]),
  );
  return call(comparer, first, second);
}
