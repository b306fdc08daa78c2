// Changing a field or an item.
import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { putInto, slotOf } from '../model/sharing.ts';
import {
  type ArrayType,
  arrayOf,
  describeType,
  isComposite,
  type StructType,
  withFields,
} from '../model/types.ts';
import type { Value } from '../model/value.ts';
import { append, itemsOf } from '../solidity/arrays.ts';
import { REFUSE } from '../solidity/runtime.ts';
import { bare, ifLines } from '../solidity/text.ts';
import { declarationOf } from '../source/scopes.ts';
import { indexOf, noSuchField } from './members.ts';
import { candidates } from './picks.ts';

/** Notes a change to an object or array, which must be in memory. */
export function change(frame: Frame, container: Value, node: ts.Node): void {
  const { type } = container;
  if (container.constant || (isComposite(type) && type.table))
    fail(node, `${quote(node)} changes a constant table.`, 'copyTable');
  if (!isComposite(type)) fail(node, `${quote(node)} changes a part of ${describeType(type)}.`, 'plainData');
  frame.noteChange(container, node);
}

/** `container[key] = value`, where `target` is the left side and `source` the right. */
export function store(
  frame: Frame,
  container: Value,
  key: Value,
  value: Value,
  target: ts.Node,
  source: ts.Node,
): void {
  const { program, unit } = frame;
  const { type } = container;
  change(frame, container, target);
  if (type.kind === 'array') {
    if (key.constant?.data === 'length') fail(target, "An array's length can't be assigned to.", 'shorten');
    if (startsEmpty(target) && !unit.grows(type))
      fail(target, `${quote(target)} is past the end of an empty array.`, 'push');
    const index = bare(indexOf(program, key, target));
    frame.emit(
      `${itemsOf(unit, type, container.code)}[${index}] = ${asItem(frame, container, value, source)};`,
    );
    return;
  }
  const object = type as StructType;
  if (key.constant) {
    frame.emit(fieldStore(frame, container, String(key.constant.data), value, target, source));
    return;
  }
  const choices = candidates(program, object.fields.keys(), key, target);
  if (choices.length === 0)
    fail(target, `${quote(target)} would add a field to ${describeType(type)}.`, 'field');
  const [held, picked, stored] = [container, key, value].map((part) => frame.save(part));
  const lines = choices.reduceRight(
    (rest, { name, code }) =>
      ifLines(`${picked.code} == ${code}`, [fieldStore(frame, held, name, stored, target, source)], rest),
    [REFUSE],
  );
  frame.emit(...lines);
}

/** Whether the array in `array[index]` is declared as `const array = []`. */
function startsEmpty(target: ts.Node): boolean {
  const variable =
    ts.isElementAccessExpression(target) &&
    ts.isIdentifier(target.expression) &&
    declarationOf(target.expression);
  const declaration = variable ? variable.parent : undefined;
  if (
    !declaration ||
    !ts.isVariableDeclaration(declaration) ||
    !(declaration.parent.flags & ts.NodeFlags.Const)
  )
    return false;
  return declaration.initializer?.getText() === '[]';
}

export function push(frame: Frame, array: Value, value: Value, node: ts.Node): void {
  const type = array.type as ArrayType;
  change(frame, array, node);
  frame.emit(append(frame.unit, type, array.code, asItem(frame, array, value, node)));
}

function asItem(frame: Frame, array: Value, value: Value, source: ts.Node): string {
  const type = array.type as ArrayType;
  frame.program.widen(type, { ...arrayOf(frame.program.typeKept(value, source)), site: type.site });
  frame.noteStore(array, putInto(slotOf(type), value.sharing));
  return bare(coerce(frame.program, value, type.item, source).code);
}

function fieldStore(
  frame: Frame,
  object: Value,
  name: string,
  given: Value,
  target: ts.Node,
  source: ts.Node,
): string {
  const { program, unit } = frame;
  const type = object.type as StructType;
  const wanted = withFields(type, new Map(type.fields).set(name, frame.program.typeKept(given, source)));
  if (!type.tuple || type.fields.has(name)) program.widen(type, { ...wanted, site: type.site });
  const value = coerce(program, given, type.fields.get(name) ?? noSuchField(type, name, target), source);
  program.fieldRange(type, name, value.range);
  frame.stored(putInto(slotOf(type, name), value.sharing));
  return `${object.code}.${unit.field(type, name)} = ${bare(value.code)};`;
}
