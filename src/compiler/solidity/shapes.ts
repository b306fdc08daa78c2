import type { Shape } from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import { type Range, ZERO } from '../model/ranges.ts';
import {
  type ArrayType,
  arrayOf,
  BIGINT,
  BOOLEAN,
  NUMBER,
  STRING,
  type StructType,
  structOf,
  type Type,
} from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { fillLines } from './runtime.ts';
import { call, integerLiteral, stringLiteral, uncheckedFunction } from './text.ts';

const SCALARS = { bool: BOOLEAN, int: NUMBER, bigint: BIGINT, enum: STRING };

/** The type of a schema's values. It records that their fields can be anything that the schema allows. */
export function typeOfShape(program: Program, shape: Shape, label = 'Record'): Type {
  if (shape.kind === 'array') return arrayOf(typeOfShape(program, shape.item, label));
  if (shape.kind !== 'struct') return SCALARS[shape.kind];
  const fields = shape.fields.map(({ name, shape: inner }): [string, Type] => [
    name,
    typeOfShape(program, inner, name),
  ]);
  const type = structOf(fields, label);
  program.unit.type(type);
  for (const { name, shape: inner } of shape.fields) program.fieldRange(type, name, rangeOfShape(inner));
  return type;
}

function rangeOfShape(shape: Shape): Range {
  if (shape.kind === 'int') return { min: BigInt(shape.min), max: BigInt(shape.max) };
  return shape.kind === 'bigint' ? { min: 0n, max: shape.max } : ZERO;
}

/** A new value that is within its schema. */
export function valueOfShape(program: Program, shape: Shape, code: string): Value {
  return computed(typeOfShape(program, shape), code, rangeOfShape(shape));
}

/** Declares the function that does `verb` to values of this shape. `write` gives all that follows its name. */
export function shapeFunction(
  program: Program,
  verb: string,
  shape: Shape,
  write: (type: Type, located: string) => [signature: string, ...body: string[]],
): string {
  const { unit } = program;
  const type = typeOfShape(program, shape);
  const key = JSON.stringify(shape, (_, value) => (typeof value === 'bigint' ? `${value}` : value));
  return unit.declare(`${verb} ${key}`, verb + unit.label(type), (name) => {
    const [signature, ...body] = write(type, unit.located(type));
    return uncheckedFunction(name + signature, body);
  });
}

/** The code for a field of `struct`, a value of this shape. */
export function fieldCode(program: Program, shape: Shape, struct: string, name: string): string {
  return `${struct}.${program.unit.field(typeOfShape(program, shape) as StructType, name)}`;
}

export function blankCode(program: Program, shape: Shape): string {
  switch (shape.kind) {
    case 'bool':
      return 'false';
    case 'int':
      return call('int256', integerLiteral(BigInt(shape.min)));
    case 'bigint':
      return 'uint256(0)';
    case 'enum':
      return call('bytes32', stringLiteral(shape.names[0]));
    case 'struct': {
      const codes = new Map(shape.fields.map(({ name, shape: inner }) => [name, blankCode(program, inner)]));
      return program.unit.construct(
        typeOfShape(program, shape) as StructType,
        (name) => codes.get(name) as string,
      );
    }
    case 'array':
      return call(
        shapeFunction(program, 'blank', shape, (type, located) => [
          `() pure returns (${located} items)`,
          ...fillLines(program.unit, type as ArrayType, shape.length, blankCode(program, shape.item)),
        ]),
      );
  }
}

export function isBlankCode(program: Program, shape: Shape, code: string): string {
  if (shape.kind !== 'array' && shape.kind !== 'struct') return `(${code} == ${blankCode(program, shape)})`;
  const test = shapeFunction(program, 'isBlank', shape, (_, located) => [
    `(${located} value) pure returns (bool)`,
    ...(shape.kind === 'array'
      ? [
          `for (uint256 i = 0; i < value.length; i++) if (!${isBlankCode(program, shape.item, 'value[i]')}) return false;`,
        ]
      : shape.fields.map(
          ({ name, shape: inner }) =>
            `if (!${isBlankCode(program, inner, fieldCode(program, shape, 'value', name))}) return false;`,
        )),
    'return true;',
  ]);
  return call(test, code);
}
