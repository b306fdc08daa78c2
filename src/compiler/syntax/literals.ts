import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import type { Program } from '../model/program.ts';
import { arrayOf, BIGINT, isComposite, isInMemory, structOf, type Type } from '../model/types.ts';
import { computed, constant, reach, type Value } from '../model/value.ts';
import { allocate, fillLines } from '../solidity/runtime.ts';
import { bare, call, plus, uncheckedFunction } from '../solidity/text.ts';
import { isFunctionNode } from '../source/tree.ts';
import { itemOf, lengthOf, member, memberOf } from './members.ts';

export function evaluateObject(frame: Frame, node: ts.ObjectLiteralExpression): Value {
  const fields = new Map<string, Value>();
  for (const property of node.properties) {
    const { lines, result } = frame.capture(() => fieldsOf(frame, property));
    if (lines.length > 0) for (const [name, value] of fields) fields.set(name, frame.save(value, name));
    frame.emit(...lines);
    for (const [name, value] of result) fields.set(name, frame.program.lower(value, property));
  }
  return construct(frame.program, fields, labelOf(node));
}

function fieldsOf(frame: Frame, property: ts.ObjectLiteralElementLike): [string, Value][] {
  if (ts.isShorthandPropertyAssignment(property)) return [[property.name.text, frame.read(property.name)]];
  if (ts.isPropertyAssignment(property) && !ts.isComputedPropertyName(property.name)) {
    return [[property.name.text, frame.evaluate(property.initializer)]];
  }
  if (!ts.isSpreadAssignment(property)) {
    fail(property, `${quote(property)} is not a plain field.`, 'Write `name: value`.');
  }
  const source = frame.save(frame.evaluate(property.expression), 'source');
  if (source.type.kind !== 'struct') fail(property, `${quote(property)} is no object.`, 'Spread an object.');
  return [...source.type.fields.keys()].map((name) => [
    name,
    memberOf(frame, source, constant(name), property),
  ]);
}

function construct(program: Program, fields: ReadonlyMap<string, Value>, label: string): Value {
  const types = [...fields].map(([name, value]): [string, Type] => [name, value.type]);
  const type = structOf(types, label);
  for (const [name, value] of fields) program.fieldRange(type, name, value.range);
  const code = program.unit.construct(type, (name) => bare((fields.get(name) as Value).code));
  return { ...computed(type, code), holds: reachOfAll([...fields.values()]) };
}

/** A name for a literal's struct: the type that it is declared or returned as, or its variable's. */
function labelOf(literal: ts.Node): string {
  const owner = ts.findAncestor(literal, (node) => ts.isVariableDeclaration(node) || isFunctionNode(node));
  const { type, name } = owner as ts.VariableDeclaration;
  if (type && ts.isTypeReferenceNode(type)) return type.typeName.getText();
  return name && ts.isIdentifier(name) ? name.text : 'Record';
}

function reachOfAll(values: readonly Value[]): number {
  return values.reduce((mask, value) => mask | reach(value), 0);
}

export function evaluateArray(frame: Frame, { elements }: ts.ArrayLiteralExpression): Value {
  const { program, unit } = frame;
  let parts: Value[] = [];
  for (const element of elements) {
    parts = frame.sequence([ts.isSpreadElement(element) ? element.expression : element], parts);
    // The items are taken now, since a later element may change the array that they come from.
    if (ts.isSpreadElement(element)) parts.push(copyOf(program, parts.pop() as Value, element, false));
  }
  if (elements.length === 1 && ts.isSpreadElement(elements[0])) return parts[0];
  const isSpread = (index: number): boolean => ts.isSpreadElement(elements[index]);
  parts = parts.map((part, index) =>
    isSpread(index) ? frame.save(part, 'spread') : program.lower(part, elements[index]),
  );
  const items = parts.map((part, index) =>
    isSpread(index) ? itemOf(program, part, 'i', elements[index]) : part,
  );
  // An empty array has no item to take a type from, and is of use only as a list of signals.
  const type = arrayOf(items[0]?.type ?? BIGINT);
  const name = frame.name('items');
  const lengths: string[] = [];
  let singles = 0;
  const next = (): string => (lengths.length > 0 ? bare(plus(lengths.join(' + '), singles)) : `${singles}`);
  const counter = elements.some(ts.isSpreadElement) ? frame.name('i') : '';
  const lines = parts.map(({ code }, index) => {
    requireType(items[index], type.item, elements[index]);
    const at = next();
    if (!isSpread(index)) {
      singles++;
      return `${name}[${at}] = ${bare(code)};`;
    }
    lengths.push(`${code}.length`);
    const loop = `for (uint256 ${counter} = 0; ${counter} < ${code}.length; ${counter}++)`;
    return `${loop} ${name}[${at} + ${counter}] = ${code}[${counter}];`;
  });
  frame.emit(`${unit.located(type)} ${name} = ${allocate(unit, type, next())};`, ...lines);
  return { ...computed(type, name), stable: true, holds: reachOfAll(parts) };
}

/** A copy in memory of a table or of another value. With `deep`, it shares nothing with the original. */
export function copyOf(program: Program, value: Value, node: ts.Node, deep: boolean): Value {
  const { unit } = program;
  const { type } = value;
  if (!deep && type.kind !== 'array') fail(node, `${quote(node)} is no array.`, 'Spread an array.');
  if (!isComposite(type)) return program.lower(value, node);
  const original = computed(type, 'original');
  const part = (inner: Value): Value => (deep ? copyOf(program, inner, node, true) : inner);
  const { code } = program.lower(value, node);
  let copy: Value;
  let body: string[];
  if (type.kind === 'array') {
    const item = part(itemOf(program, original, 'i', node));
    const copyType = arrayOf(item.type);
    copy = computed(copyType, '');
    body = [
      `uint256 length = uint256(${lengthOf(original).code});`,
      ...fillLines(unit, copyType, 'length', bare(item.code)),
    ];
  } else {
    const names = [...type.fields.keys()];
    const fields = new Map(
      names.map((name) => [name, part(member(program, original, constant(name), node))]),
    );
    copy = construct(program, fields, type.label);
    body = [`return ${copy.code};`];
  }
  const copier = unit.declare(`copy ${deep} ${type.key}`, `copy${unit.label(copy.type)}`, (name) =>
    uncheckedFunction(
      `${name}(${unit.located(type)} original) pure returns (${unit.located(copy.type)}${type.kind === 'array' ? ' items' : ''})`,
      body,
    ),
  );
  const sharesParts = !deep && type.kind === 'array' && isInMemory(type.item);
  return { ...computed(copy.type, call(copier, code)), holds: sharesParts ? reach(value) : 0 };
}
