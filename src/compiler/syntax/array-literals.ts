import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce, mismatch, present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { joinAll } from '../model/join.ts';
import { merge, putInto, slotOf } from '../model/sharing.ts';
import { type ArrayType, arrayOf, NEVER, type Type, tupleOf } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { allocate, itemsOf } from '../solidity/arrays.ts';
import { shallowCopy } from '../solidity/copies.ts';
import { newObject } from '../solidity/objects.ts';
import { countOf } from '../solidity/parts.ts';
import { bare, plus } from '../solidity/text.ts';
import { itemAt } from './members.ts';

interface Element {
  readonly value: Value;
  readonly node: ts.Expression;
  readonly isSpread: boolean;
}

/** The elements of an array literal, or a call's arguments, as a new array or tuple. */
export function evaluateArray(frame: Frame, nodes: readonly ts.Expression[], node: ts.Node): Value {
  const elements = evaluateElements(frame, nodes);
  const site = frame.keyOf(node);
  const hasSpread = elements.some(({ isSpread }) => isSpread);
  if (hasSpread && elements.length === 1) return copyOfArray(frame, elements[0].value, node);
  const types = elements.map(({ value, isSpread, node: at }) =>
    isSpread ? (value.type as ArrayType).item : frame.program.typeKept(value, at),
  );
  const item = itemTypeOf(types);
  if (!item && hasSpread) fail(node, `${quote(node)} has items of different types.`, 'array');
  const type = frame.program.typeMadeAt(site, item ? arrayOf(item) : tupleOf(types));
  if (type.kind === 'array') return frame.fresh(newArray(frame, type, elements), node);
  if (hasSpread) mismatch(arrayOf(item as Type), type, node);
  return newObject(
    frame.program,
    type,
    new Map(elements.map(({ value }, at) => [`${at}`, value])),
    site,
    node,
  );
}

/** Undefined for a tuple: its items have no type in common, or are objects with no field in common. */
function itemTypeOf(types: readonly Type[]): Type | undefined {
  const objects = types.flatMap((type) => (type.kind === 'struct' && type.fields.size > 0 ? type : []));
  const areAlike = [...(objects[0]?.fields.keys() ?? [''])].some((name) =>
    objects.every(({ fields }) => fields.has(name)),
  );
  return areAlike ? joinAll(types) : undefined;
}

function evaluateElements(frame: Frame, nodes: readonly ts.Expression[]): Element[] {
  const evaluated = nodes.map((node) =>
    frame.capture(() => (ts.isSpreadElement(node) ? spreadArray(frame, node) : frame.evaluate(node))),
  );
  const lastEffect = evaluated.findLastIndex(({ lines }) => lines.length > 0);
  return evaluated.map(({ lines, result }, at) => {
    const node = nodes[at];
    const isSpread = ts.isSpreadElement(node);
    frame.emit(...lines);
    // A later element may change the array that these items come from.
    const value = at < lastEffect ? frame.save(isSpread ? copyOfArray(frame, result, node) : result) : result;
    return { value, node, isSpread };
  });
}

function spreadArray(frame: Frame, node: ts.SpreadElement): Value {
  const value = present(frame.program, frame.evaluate(node.expression), node);
  if (value.type.kind !== 'array') fail(node, `${quote(node)} is no array.`, 'array');
  return value;
}

function copyOfArray(frame: Frame, array: Value, node: ts.Node): Value {
  const copy = shallowCopy(frame.program, array, frame.keyOf(node), node);
  const items = frame.sharingAt(array, [slotOf(array.type)], (array.type as ArrayType).item);
  return { ...copy, sharing: putInto(slotOf(copy.type), items) };
}

function newArray(frame: Frame, type: ArrayType, elements: readonly Element[]): Value {
  const { program, unit } = frame;
  const name = frame.name('items');
  const items = itemsOf(unit, type, name);
  const lengths: string[] = [];
  const put: Value[] = [];
  let singles = 0;
  const next = (): string => (lengths.length > 0 ? bare(plus(lengths.join(' + '), singles)) : `${singles}`);
  const codeOf = (item: Value, node: ts.Node): string => {
    put.push(item);
    return bare(coerce(program, item, type.item, node).code);
  };
  const lines = elements.flatMap(({ value, node, isSpread }) => {
    const at = next();
    if (!isSpread) {
      singles++;
      return `${items}[${at}] = ${codeOf(value, node)};`;
    }
    const array = frame.save(value, 'spread');
    if ((array.type as ArrayType).item === NEVER) return [];
    const [counter, count] = [frame.name('i'), countOf(program, array)];
    lengths.push(count);
    const item = codeOf(itemAt(frame, array, counter, node), node);
    return `for (uint256 ${counter} = 0; ${counter} < ${count}; ${counter}++) ${items}[${at} + ${counter}] = ${item};`;
  });
  frame.emit(`${unit.located(type)} ${name} = ${allocate(unit, type, next())};`, ...lines);
  const sharing = putInto(slotOf(type), merge(...put.map((item) => item.sharing)));
  return { ...computed(type, name), stable: true, sharing };
}
