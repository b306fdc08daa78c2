// The Solidity twin of `decode`. A place is a count of bits from the start of the calldata.
import {
  byteLength,
  type Field,
  foreignFields,
  type HeadedShape,
  type Shape,
  type ShapeOf,
} from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import { ones } from '../model/ranges.ts';
import { type ArrayType, presentType, type Type } from '../model/types.ts';
import type { Value } from '../model/value.ts';
import { fillLines } from './arrays.ts';
import { MISSING, NULL } from './optional-words.ts';
import { wrapped } from './optionals.ts';
import { REFUSE, runtime } from './runtime.ts';
import { fieldCode, intoField, shapeFunction, valueOfShape } from './shapes.ts';
import { assembly, bare, block, call, integerLiteral, plus, stringLiteral } from './text.ts';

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

function paddingCheck({ unit }: Program, from: number, to: number): string[] {
  return to > from ? [`if (${runtime(unit, 'readBits', plus('bit', from), to - from)} != 0) ${REFUSE}`] : [];
}

/** Solidity makes a zeroed struct for every result, with its inner structs, so this fills that one in. */
function readInto(program: Program, shape: Shape, at: number, target: string): string[] {
  if (shape.kind === 'array' && shape.length === 0) return [];
  if (shape.kind !== 'struct') return [`${target} = ${bare(read(program, shape, plus('bit', at)))};`];
  return fieldLines(program, shape, at, (field) =>
    readInto(program, field.shape, at + field.offset, fieldCode(program, shape, target, field.name)),
  );
}

/** The lines that read each field, and check the padding after it. */
function fieldLines(
  program: Program,
  { fields, width }: ShapeOf<'struct'>,
  at: number,
  readField: (field: Field) => string[],
): string[] {
  return fields.flatMap((field, index) => [
    ...readField(field),
    ...paddingCheck(
      program,
      at + field.offset + field.shape.width,
      at + (fields[index + 1]?.offset ?? width),
    ),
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
  const reader = shapeFunction(program, 'read', shape, (type, located) => [
    `(uint256 bit) pure returns (${located} ${type.kind === 'array' ? 'items' : 'value'})`,
    ...readerLines(program, shape, type),
  ]);
  return call(reader, bit);
}

function readerLines(program: Program, shape: Shape, type: Type): string[] {
  const { unit } = program;
  const items = (item: Shape, at: number, length: string | number): string[] =>
    fillLines(
      unit,
      type as ArrayType,
      length,
      bare(read(program, item, `${bare(plus('bit', at))} + i * ${item.width}`)),
    );
  switch (shape.kind) {
    case 'enum':
      return [
        `uint256 index = ${runtime(unit, 'readBits', 'bit', shape.width)};`,
        ...shape.names.map((name, index) => `if (index == ${index}) return ${stringLiteral(name)};`),
        REFUSE,
      ];
    case 'array':
      return items(shape.item, 0, shape.length);
    case 'list':
      return [
        `uint256 length = ${call('uint256', read(program, shape.head, 'bit'))};`,
        ...unusedCheck(program, shape, `length * ${shape.item.width}`),
        ...items(shape.item, shape.offset, 'length'),
      ];
    case 'nullable':
      return [
        ...block(`if (!${read(program, shape.head, 'bit')})`, [
          ...unusedCheck(program, shape, 0),
          `return ${NULL};`,
        ]),
        ...unusedCheck(program, shape, shape.item.width),
        `return ${wrapped(unit, presentType(type), read(program, shape.item, plus('bit', shape.offset)))};`,
      ];
    case 'tagged':
      return taggedLines(program, shape);
    default:
      return readInto(program, shape, 0, 'value');
  }
}

/** All but the head, and the `used` bits that it announces, is padding. */
function unusedCheck(
  program: Program,
  { head, offset, width }: HeadedShape,
  used: string | number,
): string[] {
  const tail = `${runtime(program.unit, 'requireZeros', `bit + ${offset} + ${used}`, plus('bit', width))};`;
  return [...paddingCheck(program, head.width, offset), ...(used === width - offset ? [] : [tail])];
}

function taggedLines(program: Program, shape: ShapeOf<'tagged'>): string[] {
  const place = (name: string): string => fieldCode(program, shape, 'value', name);
  const readField = (field: Field): string[] => {
    const code = read(program, field.shape, plus('bit', shape.offset + field.offset));
    return [`${place(field.name)} = ${bare(intoField(program, shape, field, code))};`];
  };
  return [
    `${place('kind')} = ${read(program, shape.head, 'bit')};`,
    ...shape.variants.flatMap((variant) =>
      block(`if (${place('kind')} == ${stringLiteral(variant.name)})`, [
        ...unusedCheck(program, shape, variant.shape.width),
        ...fieldLines(program, variant.shape, shape.offset, readField),
        ...foreignFields(shape, variant).map((name) => `${place(name)} = ${MISSING};`),
      ]),
    ),
  ];
}
