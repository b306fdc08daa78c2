import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { slotOf } from '../model/sharing.ts';
import { ABSENT, BOOLEAN, NEVER, presentType, structOf } from '../model/types.ts';
import { computed, constant, NO_VALUE, type Value } from '../model/value.ts';
import { newObject } from '../solidity/objects.ts';
import { MISSING } from '../solidity/optional-words.ts';
import { isAbsent } from '../solidity/optionals.ts';
import { heldField } from '../solidity/parts.ts';
import { isFunctionNode } from '../source/tree.ts';
import { choose } from './choices.ts';
import { memberOf } from './members.ts';
import { readVariable } from './variables.ts';

export function evaluateObject(frame: Frame, node: ts.ObjectLiteralExpression): Value {
  const fields = new Map<string, Value>();
  for (const property of node.properties) {
    const { lines, result } = frame.capture(() => evaluateProperty(frame, property));
    if (lines.length > 0) for (const [name, value] of fields) fields.set(name, frame.save(value, name));
    frame.emit(...lines);
    const given = ts.isSpreadAssignment(property)
      ? spreadFields(frame, result, fields, property)
      : [[nameOf(property), result] as const];
    for (const [name, value] of given) {
      // A field that a later one replaces is still evaluated.
      frame.drop(fields.get(name) ?? NO_VALUE);
      fields.set(name, value);
    }
  }
  return newObject(frame.program, structOf([], labelOf(node)), fields, frame.keyOf(node), node);
}

function evaluateProperty(frame: Frame, property: ts.ObjectLiteralElementLike): Value {
  if (ts.isShorthandPropertyAssignment(property)) return readVariable(frame, property.name);
  if (ts.isPropertyAssignment(property)) return frame.evaluate(property.initializer);
  if (!ts.isSpreadAssignment(property))
    fail(property, `${quote(property)} is a function in an object.`, 'constantFunction');
  return frame.save(frame.evaluate(property.expression), 'source');
}

function nameOf({ name }: ts.ObjectLiteralElementLike): string {
  const key = name as ts.PropertyName;
  if (ts.isComputedPropertyName(key) || key.text === '__proto__')
    fail(key, `${quote(key)} is not a plain name for a field.`, 'assignField');
  return key.text;
}

function spreadFields(
  frame: Frame,
  source: Value,
  earlier: ReadonlyMap<string, Value>,
  node: ts.Node,
): (readonly [string, Value])[] {
  const type = presentType(source.type);
  if (type === NEVER) return [];
  if (type.kind !== 'struct' || type.tuple) fail(node, `${quote(node)} is no object.`, 'object');
  if (source.constant) {
    return Object.keys(source.constant.data as object).map((name) => [
      name,
      memberOf(frame, source, constant(name), node),
    ]);
  }
  const object = present(frame.program, source, node);
  return [...type.fields.keys()].map((name) => {
    const held = heldField(frame.program, object, name, node);
    const own = (): Value => ({ ...held, sharing: frame.sharingAt(object, [slotOf(type, name)], held.type) });
    const old = earlier.get(name);
    const lacks = [
      ...(source.type.kind === 'optional' ? [isAbsent(source.code)] : []),
      ...(old && held.type.kind === 'optional' ? [`${held.code} == ${MISSING}`] : []),
    ];
    if (lacks.length === 0) return [name, own()];
    const test = computed(BOOLEAN, `(${lacks.join(' || ')})`);
    return [name, choose(frame, test, () => old ?? computed(ABSENT, `${MISSING}`), own, node)];
  });
}

/** A name for a literal's struct: the type that it is declared or returned as, or its variable's. */
function labelOf(literal: ts.Node): string {
  const owner = ts.findAncestor(literal, (node) => ts.isVariableDeclaration(node) || isFunctionNode(node));
  const { type, name } = owner as ts.VariableDeclaration;
  if (type && ts.isTypeReferenceNode(type)) return type.typeName.getText();
  return name && ts.isIdentifier(name) ? name.text : 'Record';
}
