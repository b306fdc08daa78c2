// The Solidity twin of src/schema/codec.ts. A place is a count of bits: from the start of the calldata when
// reading, and from the start of memory when writing.
import { byteLength, type Shape } from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import { ones } from '../model/ranges.ts';
import type { ArrayType } from '../model/types.ts';
import type { Value } from '../model/value.ts';
import { fillLines, REFUSE, runtime } from './runtime.ts';
import { fieldCode, shapeFunction, valueOfShape } from './shapes.ts';
import { assembly, bare, call, integerLiteral, plus, stringLiteral } from './text.ts';

/** Decodes `bytes calldata`, and reverts on anything that `encode` can't produce. */
export function decoded(program: Program, shape: Shape, bytes: string): Value {
  const decoder = shapeFunction(program, 'decode', shape, (_, located) => [
    `(bytes calldata data) pure returns (${located} value)`,
    `if (data.length != ${byteLength(shape)}) ${REFUSE}`,
    'uint256 bit;',
    ...assembly(['bit := shl(3, data.offset)']),
    ...paddingCheck(program, shape.width, 8 * byteLength(shape)),
    ...readInto(program, shape, 0, 'value'),
  ]);
  return valueOfShape(program, shape, call(decoder, bytes));
}

/** Encodes to `bytes memory`, and reverts on a value outside the schema. */
export function encoded(program: Program, shape: Shape, code: string): string {
  const length = byteLength(shape);
  // `writeBits` touches a whole word, so one more word is set aside after the last byte.
  const room = 32 * (Math.ceil(length / 32) + 1);
  const encoder = shapeFunction(program, 'encode', shape, (_, located) => [
    `(${located} value) pure returns (bytes memory data)`,
    'uint256 bit;',
    ...assembly([
      'data := mload(0x40)',
      `mstore(0x40, add(data, ${32 + room}))`,
      `mstore(data, ${length})`,
      `calldatacopy(add(data, 32), calldatasize(), ${room})`,
      'bit := shl(3, add(data, 32))',
    ]),
    ...writeFrom(program, shape, 0, 'value'),
  ]);
  return call(encoder, code);
}

function paddingCheck({ unit }: Program, from: number, to: number): string[] {
  return to > from ? [`if (${runtime(unit, 'readBits', plus('bit', from), to - from)} != 0) ${REFUSE}`] : [];
}

/** Solidity makes a zeroed struct for every result, with its inner structs, so this fills that one in. */
function readInto(program: Program, shape: Shape, at: number, target: string): string[] {
  if (shape.kind === 'array' && shape.length === 0) return [];
  if (shape.kind !== 'struct') return [`${target} = ${bare(read(program, shape, plus('bit', at)))};`];
  const starts = [...shape.fields.map(({ offset }) => offset), shape.width];
  return shape.fields.flatMap(({ name, offset, shape: inner }, index) => [
    ...readInto(program, inner, at + offset, fieldCode(program, shape, target, name)),
    ...paddingCheck(program, at + offset + inner.width, at + starts[index + 1]),
  ]);
}

function read(program: Program, shape: Shape, bit: string): string {
  const { unit } = program;
  const bitsUpTo = (max: bigint): string => {
    const bits = runtime(unit, 'readBits', bit, shape.width);
    return max === ones(shape.width) ? bits : runtime(unit, 'atMost', bits, integerLiteral(max));
  };
  switch (shape.kind) {
    case 'bool':
      return `(${bitsUpTo(1n)} == 1)`;
    case 'int':
      return plus(call('int256', bitsUpTo(BigInt(shape.max - shape.min))), shape.min);
    case 'bigint':
      return bitsUpTo(shape.max);
  }
  const reader = shapeFunction(program, 'read', shape, (type, located) => {
    if (shape.kind === 'enum') {
      return [
        '(uint256 bit) pure returns (bytes32)',
        `uint256 index = ${runtime(unit, 'readBits', 'bit', shape.width)};`,
        ...shape.names.map((name, index) => `if (index == ${index}) return ${stringLiteral(name)};`),
        REFUSE,
      ];
    }
    if (shape.kind === 'array') {
      const item = bare(read(program, shape.item, `bit + i * ${shape.item.width}`));
      return [
        `(uint256 bit) pure returns (${located} items)`,
        ...fillLines(unit, type as ArrayType, shape.length, item),
      ];
    }
    return [`(uint256 bit) pure returns (${located} value)`, ...readInto(program, shape, 0, 'value')];
  });
  return call(reader, bit);
}

function writeFrom(program: Program, shape: Shape, at: number, source: string): string[] {
  if (shape.kind === 'array' && shape.length === 0) return [`if (${source}.length != 0) ${REFUSE}`];
  if (shape.kind !== 'struct') return [write(program, shape, plus('bit', at), source)];
  return shape.fields.flatMap(({ name, offset, shape: inner }) =>
    writeFrom(program, inner, at + offset, fieldCode(program, shape, source, name)),
  );
}

function write(program: Program, shape: Shape, bit: string, code: string): string {
  const { unit } = program;
  const put = (at: string, bits: string | number): string =>
    `${runtime(unit, 'writeBits', at, shape.width, bits)};`;
  switch (shape.kind) {
    case 'bool':
      return `if (${code}) ${put(bit, 1)}`;
    case 'int':
      return put(
        bit,
        runtime(unit, 'atMost', call('uint256', plus(code, -shape.min)), shape.max - shape.min),
      );
    case 'bigint':
      return put(
        bit,
        shape.max === ones(256) ? code : runtime(unit, 'atMost', code, integerLiteral(shape.max)),
      );
  }
  const writer = shapeFunction(program, 'write', shape, (_, located) => {
    const signature = `(uint256 bit, ${located} value) pure`;
    if (shape.kind === 'enum') {
      return [
        signature,
        'uint256 index;',
        ...shape.names.map((name, index) => `if (value == ${stringLiteral(name)}) index = ${index}; else`),
        REFUSE,
        put('bit', 'index'),
      ];
    }
    if (shape.kind === 'array') {
      const item = write(program, shape.item, `bit + i * ${shape.item.width}`, 'value[i]');
      return [
        signature,
        `if (value.length != ${shape.length}) ${REFUSE}`,
        `for (uint256 i = 0; i < ${shape.length}; i++) ${item}`,
      ];
    }
    return [signature, ...writeFrom(program, shape, 0, 'value')];
  });
  return `${call(writer, bit, code)};`;
}
