import type { Shape } from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import { type Range, ZERO } from '../model/ranges.ts';
import { arrayOf, BIGINT, BOOLEAN, NUMBER, STRING, structOf, type Type } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { fillLines } from './runtime.ts';
import { bare, call, integerLiteral, stringLiteral, uncheckedFunction } from './text.ts';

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

/** Builds a struct of this shape from the code for each field. */
export function constructShape(
  program: Program,
  shape: Shape & { kind: 'struct' },
  codeOf: (field: (typeof shape.fields)[number]) => string,
): string {
  const codes = new Map(shape.fields.map((field) => [field.name, bare(codeOf(field))]));
  const type = typeOfShape(program, shape) as Type & { kind: 'struct' };
  return program.unit.construct(type, (name) => codes.get(name) as string);
}

/** The code for a field of `value`, a struct of this type. */
export function fieldCode(program: Program, type: Type, name: string): string {
  return `value.${program.unit.field(type as Type & { kind: 'struct' }, name)}`;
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
    case 'struct':
      return constructShape(program, shape, (field) => blankCode(program, field.shape));
    case 'array':
      return call(
        shapeFunction(program, 'blank', shape, (type, located) => [
          `() pure returns (${located} items)`,
          ...fillLines(
            program.unit,
            type as Type & { kind: 'array' },
            shape.length,
            blankCode(program, shape.item),
          ),
        ]),
      );
  }
}

export function isBlankCode(program: Program, shape: Shape, code: string): string {
  if (shape.kind !== 'array' && shape.kind !== 'struct') return `(${code} == ${blankCode(program, shape)})`;
  const test = shapeFunction(program, 'isBlank', shape, (type, located) => [
    `(${located} value) pure returns (bool)`,
    ...(shape.kind === 'array'
      ? [
          `for (uint256 i = 0; i < value.length; i++) if (!${isBlankCode(program, shape.item, 'value[i]')}) return false;`,
        ]
      : shape.fields.map(
          ({ name, shape: inner }) =>
            `if (!${isBlankCode(program, inner, fieldCode(program, type, name))}) return false;`,
        )),
    'return true;',
  ]);
  return call(test, code);
}
