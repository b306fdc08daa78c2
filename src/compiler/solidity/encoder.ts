// The Solidity twin of `encode`. A place is a count of bits from the start of memory.
import { byteLength, foreignFields, type Shape, type ShapeOf } from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import { ones } from '../model/ranges.ts';
import { type ArrayType, presentType, type Type } from '../model/types.ts';
import { itemsOf } from './arrays.ts';
import { MISSING, NULL } from './optional-words.ts';
import { unwrapped } from './optionals.ts';
import { REFUSE, runtime } from './runtime.ts';
import { fieldCode, outOfField, shapeFunction, typeOfShape } from './shapes.ts';
import { assembly, bare, block, call, integerLiteral, plus, stringLiteral } from './text.ts';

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

function writeFrom(program: Program, shape: Shape, at: number, source: string): string[] {
  if (shape.kind === 'array' && shape.length === 0) {
    return [
      `if (${itemsOf(program.unit, typeOfShape(program, shape) as ArrayType, source)}.length != 0) ${REFUSE}`,
    ];
  }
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
  const writer = shapeFunction(program, 'write', shape, (type, located) => [
    `(uint256 bit, ${located} value) pure`,
    ...writerLines(program, shape, type),
  ]);
  return `${call(writer, bit, code)};`;
}

function writerLines(program: Program, shape: Shape, type: Type): string[] {
  const { unit } = program;
  const items = type.kind === 'array' ? itemsOf(unit, type, 'value') : '';
  const eachItem = (item: Shape, at: number, length: string | number): string =>
    `for (uint256 i = 0; i < ${length}; i++) ${write(program, item, `${bare(plus('bit', at))} + i * ${item.width}`, `${items}[i]`)}`;
  switch (shape.kind) {
    case 'enum':
      return [
        'uint256 index;',
        ...shape.names.map((name, index) => `if (value == ${stringLiteral(name)}) index = ${index}; else`),
        REFUSE,
        `${runtime(unit, 'writeBits', 'bit', shape.width, 'index')};`,
      ];
    case 'array':
      return [`if (${items}.length != ${shape.length}) ${REFUSE}`, eachItem(shape.item, 0, shape.length)];
    case 'list':
      return [
        write(program, shape.head, 'bit', `int256(${items}.length)`),
        eachItem(shape.item, shape.offset, `${items}.length`),
      ];
    case 'nullable':
      return [
        `if (value == ${NULL}) return;`,
        write(program, shape.head, 'bit', 'true'),
        write(program, shape.item, plus('bit', shape.offset), unwrapped(unit, presentType(type), 'value')),
      ];
    case 'tagged':
      return taggedLines(program, shape);
    default:
      return writeFrom(program, shape, 0, 'value');
  }
}

function taggedLines(program: Program, shape: ShapeOf<'tagged'>): string[] {
  const place = (name: string): string => fieldCode(program, shape, 'value', name);
  return [
    write(program, shape.head, 'bit', place('kind')),
    ...shape.variants.flatMap((variant) =>
      block(`if (${place('kind')} == ${stringLiteral(variant.name)})`, [
        ...foreignFields(shape, variant).map((name) => `if (${place(name)} != ${MISSING}) ${REFUSE}`),
        ...variant.shape.fields.map((field) =>
          write(
            program,
            field.shape,
            plus('bit', shape.offset + field.offset),
            outOfField(program, shape, field, 'value'),
          ),
        ),
      ]),
    ),
  ];
}
