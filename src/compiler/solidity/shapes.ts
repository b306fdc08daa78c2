import type { Field, Shape } from '../../schema/shapes.ts';
import { CompileError } from '../compile-error.ts';
import { joinTypes } from '../model/join.ts';
import type { Program } from '../model/program.ts';
import { naming, type Range, ZERO } from '../model/ranges.ts';
import {
  arrayOf,
  BIGINT,
  BOOLEAN,
  NEVER,
  NUMBER,
  optionalOf,
  STRING,
  type StructType,
  structOf,
  type Type,
} from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { unwrapped, wrapped } from './optionals.ts';
import { uncheckedFunction } from './text.ts';

const SCALARS = { bool: BOOLEAN, int: NUMBER, bigint: BIGINT, enum: STRING };

/** The type of a schema's values. It records that their fields can be anything that the schema allows. */
export function typeOfShape(program: Program, shape: Shape, label = 'Record'): Type {
  switch (shape.kind) {
    case 'array':
    case 'list':
      return arrayOf(typeOfShape(program, shape.item, label));
    case 'nullable':
      return optionalOf(typeOfShape(program, shape.item, label));
    case 'struct':
      return typeOfVariants(program, [shape.fields], label);
    case 'tagged': {
      const tag = { name: 'kind', shape: shape.head };
      return typeOfVariants(
        program,
        shape.variants.map((variant) => [tag, ...variant.shape.fields]),
        label,
      );
    }
    case 'enum':
      program.names(shape.names);
  }
  return SCALARS[shape.kind];
}

/** One struct with the fields of all variants. Those that some lack are optional. */
function typeOfVariants(
  program: Program,
  variants: readonly (readonly { name: string; shape: Shape }[])[],
  label: string,
): Type {
  const fields = new Map<string, Type>();
  for (const { name, shape } of variants.flat()) {
    const own = typeOfShape(program, shape, name);
    const joined = joinTypes(fields.get(name) ?? NEVER, own);
    if (!joined) {
      const reason = `The field \`${name}\` has different types in two variants of a \`tagged\` schema.`;
      throw new CompileError({ file: program.context.rulesFile, reason, remedy: 'renameField' });
    }
    const isInAll = variants.every((variant) => variant.some((field) => field.name === name));
    fields.set(name, isInAll ? joined : optionalOf(joined));
  }
  const type = structOf(fields, label);
  program.unit.type(type);
  for (const { name, shape } of variants.flat()) program.fieldRange(type, name, rangeOfShape(shape));
  return type;
}

function rangeOfShape(shape: Shape): Range {
  if (shape.kind === 'nullable') return rangeOfShape(shape.item);
  if (shape.kind === 'enum') return naming(shape.names);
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

/** The type of a variant's field, if it is optional only because other variants differ. */
function widened(program: Program, whole: Shape, { name, shape }: Field): Type | undefined {
  const held = (typeOfShape(program, whole) as StructType).fields.get(name);
  return held?.kind === 'optional' && shape.kind !== 'nullable' ? held.inner : undefined;
}

/** `code`, a value of the field's own shape, as a value of `whole` holds it. */
export function intoField(program: Program, whole: Shape, field: Field, code: string): string {
  const inner = widened(program, whole, field);
  return inner ? wrapped(program.unit, inner, code) : code;
}

/** A field of `struct`, as a value of the field's own shape. */
export function outOfField(program: Program, whole: Shape, field: Field, struct: string): string {
  const code = fieldCode(program, whole, struct, field.name);
  const inner = widened(program, whole, field);
  return inner ? unwrapped(program.unit, inner, code) : code;
}
