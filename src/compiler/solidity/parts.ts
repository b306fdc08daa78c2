// Reading one field or item, from memory or from a table.
import type { ts } from 'ts-morph';
import { LENGTH_BITS } from '../model/pools.ts';
import type { Program } from '../model/program.ts';
import type { Range } from '../model/ranges.ts';
import { type ArrayType, NEVER, NUMBER, type StructType, type Type } from '../model/types.ts';
import { AlwaysReverts, computed, constant, type Value } from '../model/value.ts';
import { itemsOf } from './arrays.ts';
import { readColumn } from './columns.ts';
import { typeName } from './names.ts';
import { NO_FIELD } from './optional-words.ts';
import { missingAsUndefined } from './optionals.ts';
import { runtime } from './runtime.ts';
import { bare, call } from './text.ts';

/** No transaction can pay for a longer array. */
export const INDICES: Range = { min: 0n, max: 2n ** 32n };

/** The length as a uint256. */
export function countOf({ unit }: Program, array: Value): string {
  const type = array.type as ArrayType;
  if (array.constant) return `${(array.constant.data as unknown[]).length}`;
  return type.table ? `(${array.code} % ${2 ** LENGTH_BITS})` : `${itemsOf(unit, type, array.code)}.length`;
}

export function lengthOf(program: Program, array: Value): Value {
  if (array.constant) return constant((array.constant.data as unknown[]).length);
  return computed(NUMBER, call('int256', countOf(program, array)), INDICES);
}

/** An array's item at `index`, a uint256. Solidity and the columns both revert past the end. */
export function itemOf(program: Program, array: Value, index: string, node: ts.Node): Value {
  const type = array.type as ArrayType;
  if (type.item === NEVER) throw new AlwaysReverts();
  if (!type.table) return computed(type.item, `${itemsOf(program.unit, type, array.code)}[${bare(index)}]`);
  const { facts, pools } = program.context;
  if (array.constant) {
    const { data, name } = array.constant;
    const key = `${facts.idOf(data)} ${type.key}`;
    return readColumn(
      program,
      { key, name: `read${typeName(name)}`, type: type.item, rows: data as unknown[] },
      index,
      node,
    );
  }
  const name = `pooled${program.unit.label(type.item)}`;
  const column = { key: type.key, name, type: type.item, rows: pools.rows(type) };
  return readColumn(program, column, runtime(program.unit, 'placeInPool', array.code, index), node);
}

/** A field as the object holds it, which may be the mark of a missing one. */
export function heldField(program: Program, object: Value, name: string, node: ts.Node): Value {
  const type = object.type as StructType;
  const inner = type.fields.get(name) as Type;
  if (!type.table) {
    return computed(
      inner,
      `${object.code}.${program.unit.field(type, name)}`,
      program.fieldRange(type, name),
    );
  }
  const { code } = program.lower(object, node);
  const records = program.context.pools.rows(type) as Record<string, unknown>[];
  const rows = records.map((record) => (Object.hasOwn(record, name) ? record[name] : NO_FIELD));
  return readColumn(
    program,
    { key: `${type.key}.${name}`, name: `${name}Of`, type: inner, rows },
    code,
    node,
  );
}

export function fieldOf(program: Program, object: Value, name: string, node: ts.Node): Value {
  const held = heldField(program, object, name, node);
  return held.type.kind === 'optional'
    ? { ...held, code: missingAsUndefined(program.unit, held.code) }
    : held;
}
