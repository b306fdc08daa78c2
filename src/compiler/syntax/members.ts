import { ts } from 'ts-morph';
import { fail, problemAt, quote } from '../compile-error.ts';
import { coerce, present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { isRigid } from '../model/join.ts';
import type { Program } from '../model/program.ts';
import { slotOf } from '../model/sharing.ts';
import {
  ABSENT,
  type ArrayType,
  describeType,
  isComposite,
  NEVER,
  NUMBER,
  optionalOf,
  presentType,
  STATIC,
  type StructType,
} from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import type { Remedy } from '../remedies.ts';
import { UNDEFINED } from '../solidity/optional-words.ts';
import { countOf, fieldOf, itemOf, lengthOf } from '../solidity/parts.ts';
import { call, uncheckedFunction } from '../solidity/text.ts';
import { pickField } from './picks.ts';

const NOT_THERE: Value = { ...computed(ABSENT, `${UNDEFINED}`), stable: true };

/** The container and the key. */
export function evaluateAccess(frame: Frame, node: ts.AccessExpression): Value[] {
  const [container, key] = ts.isElementAccessExpression(node)
    ? frame.sequence([node.expression, node.argumentExpression])
    : [frame.evaluate(node.expression), constant(node.name.text)];
  return [present(frame.program, container, node.expression), present(frame.program, key, node)];
}

/** `container[key]`. */
export function memberOf(frame: Frame, container: Value, key: Value, node: ts.Node): Value {
  const { type } = container;
  const name = key.constant?.data;
  if (type.kind === 'array' && name === 'length') return lengthOf(frame.program, container);
  if (type.kind === 'array' && typeof name === 'string')
    fail(node, `Arrays have no \`${name}\` in rules.`, 'loop');
  const lookup = lookupAt(frame, node);
  if (container.constant && key.constant && (isComposite(type) || type === STATIC)) {
    return constantMember(frame, container, name, node);
  }
  if (type.kind === 'array') return readItem(frame, container, key, lookup, node);
  if (type.kind !== 'struct')
    fail(node, `${quote(node)} reads a part of ${describeType(type)}.`, 'plainData');
  return key.constant
    ? readField(frame, container, String(name), node)
    : pickField(frame, container, key, lookup, node);
}

/** The key as a uint256, to which a negative number is far too large. */
export function indexOf(program: Program, key: Value, node: ts.Node): string {
  const { code, constant: known } = coerce(
    program,
    key,
    NUMBER,
    ts.isElementAccessExpression(node) ? node.argumentExpression : node,
  );
  if (known && (known.data as number) < 0) fail(node, `The index ${known.data} is negative.`, 'index');
  return known ? code : call('uint256', code);
}

/** The item at `index`, a uint256 that is within the array. */
export function itemAt(frame: Frame, array: Value, index: string, node: ts.Node): Value {
  return withItemSharing(frame, array, itemOf(frame.program, array, index, node));
}

function withItemSharing(frame: Frame, array: Value, item: Value): Value {
  return { ...item, sharing: frame.sharingAt(array, [slotOf(array.type)], item.type) };
}

function readItem(frame: Frame, array: Value, key: Value, lookup: string, node: ts.Node): Value {
  const { item } = array.type as ArrayType;
  const index = indexOf(frame.program, key, node);
  if (item === NEVER) {
    for (const part of [array, key]) frame.drop(part);
    return NOT_THERE;
  }
  if (item.kind !== 'optional' && !frame.facts.holds(lookup))
    return { ...itemAt(frame, array, index, node), lookup };
  return withItemSharing(frame, array, itemOrUndefined(frame.program, array, index, node));
}

function itemOrUndefined(program: Program, array: Value, index: string, node: ts.Node): Value {
  const { unit, context } = program;
  const { type, constant: known } = array;
  const items = known ? array : computed(type, 'items');
  const given = itemOf(program, items, 'index', node);
  const item = coerce(program, given, optionalOf(given.type), node);
  const key = `item or undefined ${type.key} ${known ? context.facts.idOf(known.data) : ''}`;
  const reader = unit.declare(key, `itemIn${unit.label(type)}`, (name) =>
    uncheckedFunction(
      `${name}(${known ? '' : `${unit.located(type)} items, `}uint256 index) pure returns (uint256)`,
      [`return index < ${countOf(program, items)} ? ${item.code} : ${UNDEFINED};`],
    ),
  );
  return { ...item, code: known ? call(reader, index) : call(reader, array.code, index) };
}

export function readField(frame: Frame, object: Value, name: string, node: ts.Node): Value {
  const type = object.type as StructType;
  if (type.fields.has(name)) {
    const field = fieldOf(frame.program, object, name, node);
    return { ...field, sharing: frame.sharingAt(object, [slotOf(type, name)], field.type) };
  }
  if (type.tuple && name === 'length') {
    frame.drop(object);
    return constant(type.fields.size);
  }
  if (type.tuple || isRigid(type) || name in Object.prototype) noSuchField(type, name, node);
  frame.drop(object);
  // A function for every kind of move is translated for this kind alone, and then asks for the others' fields.
  return type.fields.has('kind') ? NOT_THERE : missing(frame, node, lackOf(type, name), 'field');
}

/** A part that is known not to exist. That is a problem, unless the rules are ready for it to be undefined. */
function missing(frame: Frame, node: ts.Node, reason: string, remedy: Remedy): Value {
  const lookup = lookupAt(frame, node);
  if (!frame.facts.holds(lookup)) frame.program.problems.add(problemAt(node, reason, remedy));
  return { ...NOT_THERE, lookup };
}

function lookupAt(frame: Frame, node: ts.Node): string {
  return `${frame.keyOf(node)} may miss`;
}

function lackOf(type: StructType, name: string): string {
  return `There is no field \`${name}\` in ${describeType(type)}.`;
}

export function noSuchField(type: StructType, name: string, node: ts.Node): never {
  if (type.tuple) fail(node, `${describeType(type)} is a tuple, and has no \`${name}\` in rules.`, 'array');
  return fail(node, lackOf(type, name), 'field');
}

function constantMember(frame: Frame, { type, constant: known }: Value, key: unknown, node: ts.Node): Value {
  const data = known?.data as Record<string, unknown>;
  const name = String(key);
  const part = type.kind === 'array' ? type.item : type.kind === 'struct' ? type.fields.get(name) : undefined;
  if (!(name in data) && (type.kind !== 'struct' || !part)) {
    return missing(frame, node, `${quote(node)} doesn't exist in this constant.`, 'withinTable');
  }
  const isTable =
    part && isComposite(presentType(part)) && typeof data[name] === 'object' && data[name] !== null;
  return constant(
    data[name],
    type.kind === 'array' ? known?.name : name,
    isTable ? presentType(part) : undefined,
  );
}
