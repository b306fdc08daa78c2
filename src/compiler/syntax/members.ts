import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import { LENGTH_BITS } from '../model/pools.ts';
import type { Program } from '../model/program.ts';
import { isComposite, NUMBER, typeOfData } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { readColumn } from '../solidity/columns.ts';
import { typeName } from '../solidity/names.ts';
import { REFUSE, runtime } from '../solidity/runtime.ts';
import { bare, block, call } from '../solidity/text.ts';

export type Access = ts.PropertyAccessExpression | ts.ElementAccessExpression;

export const MAX_ARRAY_LENGTH = 2 ** 16;

export function isAccess(node: ts.Node): node is Access {
  return ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);
}

/** The container and the key. */
export function evaluateAccess(frame: Frame, node: Access): Value[] {
  if (ts.isElementAccessExpression(node)) return frame.sequence([node.expression, node.argumentExpression]);
  return [frame.evaluate(node.expression), constant(node.name.text)];
}

/** `container[key]`. */
export function memberOf(frame: Frame, container: Value, key: Value, node: ts.Node): Value {
  return frame.partOf(container, member(frame.program, container, key, node));
}

export function member(program: Program, container: Value, key: Value, node: ts.Node): Value {
  const { type } = container;
  const name = key.constant?.data;
  if (type.kind === 'array' && name === 'length') return lengthOf(container);
  if (type.kind === 'array' && typeof name === 'string') {
    fail(
      node,
      `Arrays have no \`${name}\` in rules.`,
      'Use a loop, and `filled(length, value)` for a new array.',
    );
  }
  if (container.constant && key.constant && (isComposite(type) || type.kind === 'static')) {
    return constantMember(container, name, node);
  }
  if (type.kind === 'array') {
    requireType(key, NUMBER, ts.isElementAccessExpression(node) ? node.argumentExpression : node);
    if (typeof name === 'number' && name < 0) fail(node, `The index ${name} is negative.`, 'Count from 0.');
    const index = program.lower(key, node).code;
    return itemOf(program, container, key.constant ? index : call('uint256', index), node);
  }
  if (type.kind !== 'struct') {
    fail(
      node,
      `${quote(node)} reads a part of ${type.key}.`,
      'Only plain objects and arrays have parts in rules.',
    );
  }
  if (!key.constant) return lookUp(program, container, key, node);
  const field = String(name);
  const inner = type.fields.get(field);
  if (!inner)
    fail(node, `There is no field \`${field}\` in ${type.key}.`, 'Give every object all its fields.');
  if (!type.table) {
    return computed(
      inner,
      `${container.code}.${program.unit.field(type, field)}`,
      program.fieldRange(type, field),
    );
  }
  const rows = program.context.pools.rows(type).map((row) => (row as Record<string, unknown>)[field]);
  const column = { key: `${type.key}.${field}`, name: `${field}Of`, type: inner, rows };
  return readColumn(program, column, container.code, node);
}

export function lengthOf(array: Value): Value {
  if (array.constant) return constant((array.constant.data as unknown[]).length);
  const isTable = isComposite(array.type) && array.type.table;
  const code = isTable ? `${array.code} % ${2 ** LENGTH_BITS}` : `${array.code}.length`;
  return computed(NUMBER, call('int256', code), { min: 0n, max: 2n ** 32n });
}

/** An array's item at `index`, a uint256. Solidity and the columns both revert past the end. */
export function itemOf(program: Program, array: Value, index: string, node: ts.Node): Value {
  const { type, constant: known } = array;
  if (type.kind !== 'array') fail(node, `${quote(node)} is ${type.key}, not an array.`, 'Use an array here.');
  if (!type.table) return computed(type.item, `${array.code}[${bare(index)}]`);
  const { facts, pools } = program.context;
  if (known) {
    const key = `${facts.idOf(known.data)} ${type.key}`;
    const column = {
      key,
      name: `read${typeName(known.name)}`,
      type: type.item,
      rows: known.data as unknown[],
    };
    return readColumn(program, column, index, node);
  }
  const name = `pooled${program.unit.label(type.item)}`;
  const column = { key: type.key, name, type: type.item, rows: pools.rows(type) };
  return readColumn(program, column, runtime(program.unit, 'placeInPool', array.code, index), node);
}

function constantMember({ type, constant: known }: Value, key: unknown, node: ts.Node): Value {
  const data = known?.data as Record<string, unknown> | undefined;
  const name = String(key);
  if (data === undefined || data === null || !(name in Object(data))) {
    fail(node, `${quote(node)} doesn't exist in this constant.`, 'Stay within its length and its fields.');
  }
  const inner =
    type.kind === 'array' ? type.item : type.kind === 'struct' ? type.fields.get(name) : undefined;
  const label = type.kind === 'array' ? known?.name : name;
  return constant(data[name], label, inner && isComposite(inner) ? inner : undefined);
}

/** A constant object's field, chosen by a name or number that is known only at run time. */
function lookUp(program: Program, record: Value, key: Value, node: ts.Node): Value {
  if (!record.constant || (key.type.kind !== 'string' && key.type.kind !== 'number')) {
    fail(
      node,
      `${quote(node)} picks a field at run time.`,
      'Use an array, a switch or a module-level table.',
    );
  }
  const { unit, context } = program;
  const data = record.constant.data as Record<string, unknown>;
  const isNumeric = key.type.kind === 'number';
  const names = Object.keys(data).filter((name) => !isNumeric || /^(0|-?[1-9]\d*)$/.test(name));
  const id = `${context.facts.idOf(data)} by ${key.type.key}`;
  const label = typeName(record.constant.name);
  const finder = unit.declare(`find ${id}`, `findIn${label}`, (finderName) =>
    block(`function ${finderName}(${unit.type(key.type)} key) pure returns (uint256)`, [
      ...names.map((name, row) => {
        const { code } = program.lower(constant(isNumeric ? Number(name) : name), node);
        return `if (key == ${code}) return ${row};`;
      }),
      REFUSE,
    ]),
  );
  const rows = names.map((name) => data[name]);
  const column = { key: id, name: `read${label}`, type: typeOfData(rows), rows };
  return readColumn(program, column, call(finder, key.code), node);
}
