// The two engine functions that only the steps of a game with private rules call.
import { WORD_BYTES, wordCount } from '../../schema/field-words.ts';
import { byteLength } from '../../schema/shapes.ts';
import type { Closure } from '../model/closure.ts';
import { arrayOf, BIGINT } from '../model/types.ts';
import { computed, constant, NO_VALUE, type Value } from '../model/value.ts';
import { fillLines } from '../solidity/arrays.ts';
import { encoded } from '../solidity/encoder.ts';
import { call, uncheckedFunction } from '../solidity/text.ts';
import type { Arguments } from './arguments.ts';
import { callFunction } from './invocations.ts';

/** The items differ in type and hold functions, so each gets a call of its own. */
export function eachOf(args: Arguments): Value {
  const [items, closure] = [0, 1].map((at) => args.given(at).constant?.data) as [unknown[], Closure];
  for (const item of items)
    callFunction(args.frame, { node: closure.node, closure }, [constant(item)], args.node);
  return NO_VALUE;
}

export function wordsOf(args: Arguments): Value {
  const { program, unit } = args.frame;
  const [shape, type] = [args.schema(), arrayOf(BIGINT)];
  const reader = unit.declare('wordAt', 'wordAt', (name) =>
    uncheckedFunction(`${name}(bytes memory data, uint256 start) pure returns (uint256 word)`, [
      'assembly ("memory-safe") { word := mload(add(add(data, 32), start)) }',
      `word >>= 256 - 8 * (data.length - start < ${WORD_BYTES} ? data.length - start : ${WORD_BYTES});`,
    ]),
  );
  const cutter = unit.declare('wordsOf', 'wordsOf', (name) =>
    uncheckedFunction(
      `${name}(bytes memory data, uint256 length) pure returns (${unit.located(type)} items)`,
      fillLines(unit, type, 'length', `${reader}(data, ${WORD_BYTES} * i)`),
    ),
  );
  // A schema of no bits has nothing to read, and Solidity has no type for an empty struct.
  const data = byteLength(shape) === 0 ? '""' : encoded(program, shape, args.described(false).code);
  return computed(type, call(cutter, data, `${wordCount(shape)}`));
}
