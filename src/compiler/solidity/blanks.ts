import type { Field, Shape, ShapeOf } from '../../schema/shapes.ts';
import type { Program } from '../model/program.ts';
import type { ArrayType, StructType } from '../model/types.ts';
import { allocate, fillLines, itemsOf } from './arrays.ts';
import { MISSING, NULL } from './optional-words.ts';
import { intoField, outOfField, shapeFunction, typeOfShape } from './shapes.ts';
import { call, integerLiteral, stringLiteral } from './text.ts';

/** The fields of a blank struct, or of a blank tagged value, which is its first variant. */
function blankFields(shape: ShapeOf<'struct' | 'tagged'>): readonly Field[] {
  if (shape.kind === 'struct') return shape.fields;
  return [{ name: 'kind', shape: shape.head, offset: 0 }, ...shape.variants[0].shape.fields];
}

export function blankCode(program: Program, shape: Shape): string {
  const { unit } = program;
  switch (shape.kind) {
    case 'bool':
      return 'false';
    case 'int':
      return call('int256', integerLiteral(BigInt(shape.min)));
    case 'bigint':
      return 'uint256(0)';
    case 'enum':
      return call('bytes32', stringLiteral(shape.names[0]));
    case 'nullable':
      return `uint256(${NULL})`;
    case 'list':
      return allocate(unit, typeOfShape(program, shape) as ArrayType, 0);
    case 'struct':
    case 'tagged':
      return unit.construct(typeOfShape(program, shape) as StructType, (name) => {
        const field = blankFields(shape).find((each) => each.name === name);
        return field ? intoField(program, shape, field, blankCode(program, field.shape)) : `${MISSING}`;
      });
    case 'array':
      return call(
        shapeFunction(program, 'blank', shape, (type, located) => [
          `() pure returns (${located} items)`,
          ...fillLines(unit, type as ArrayType, shape.length, blankCode(program, shape.item)),
        ]),
      );
  }
}

export function isBlankCode(program: Program, shape: Shape, code: string): string {
  const items = (array: string): string =>
    itemsOf(program.unit, typeOfShape(program, shape) as ArrayType, array);
  const unless = (inner: Shape, part: string): string =>
    `if (!${isBlankCode(program, inner, part)}) return false;`;
  if (shape.kind === 'list') return `(${items(code)}.length == 0)`;
  if (shape.kind !== 'array' && shape.kind !== 'struct' && shape.kind !== 'tagged')
    return `(${code} == ${blankCode(program, shape)})`;
  const test = shapeFunction(program, 'isBlank', shape, (_, located) => [
    `(${located} value) pure returns (bool)`,
    ...(shape.kind === 'array'
      ? [
          `for (uint256 i = 0; i < ${items('value')}.length; i++) ${unless(shape.item, `${items('value')}[i]`)}`,
        ]
      : blankFields(shape).map((field) => unless(field.shape, outOfField(program, shape, field, 'value')))),
    'return true;',
  ]);
  return call(test, code);
}
