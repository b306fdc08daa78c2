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
import { REFUSE } from '../solidity/runtime.ts';
import { isFunctionNode } from '../source/tree.ts';
import { choose } from './choices.ts';
import { memberOf } from './members.ts';
import { candidates } from './picks.ts';
import { readVariable } from './variables.ts';

type Fields = Map<string, Value>;

export function evaluateObject(frame: Frame, node: ts.ObjectLiteralExpression): Value {
  const fields: Fields = new Map();
  for (const property of node.properties) {
    const { lines, result } = frame.capture(() => evaluateProperty(frame, property));
    if (lines.length > 0) for (const [name, value] of fields) fields.set(name, frame.save(value, name));
    frame.emit(...lines);
    const [key, value] = result;
    const given = key
      ? namedFields(frame, key, value, fields, property)
      : spreadFields(frame, value, fields, property);
    for (const [name, field] of given) {
      // A field that a later one replaces is still evaluated.
      frame.drop(fields.get(name) ?? NO_VALUE);
      fields.set(name, field);
    }
  }
  return newObject(frame.program, structOf([], labelOf(node)), fields, frame.keyOf(node), node);
}

/** The key, which a spread lacks, and the value. */
function evaluateProperty(frame: Frame, property: ts.ObjectLiteralElementLike): [Value | undefined, Value] {
  if (ts.isShorthandPropertyAssignment(property))
    return [constant(property.name.text), readVariable(frame, property.name)];
  if (ts.isSpreadAssignment(property))
    return [undefined, frame.save(frame.evaluate(property.expression), 'source')];
  if (!ts.isPropertyAssignment(property))
    fail(property, `${quote(property)} is a function in an object.`, 'constantFunction');
  const { name, initializer } = property;
  if (!ts.isComputedPropertyName(name)) return [constant(name.text), frame.evaluate(initializer)];
  const [key, value] = frame.sequence([name.expression, initializer]);
  return [frame.save(present(frame.program, key, name), 'key'), frame.save(value, 'value')];
}

/** A key that is known only at run time replaces one of the earlier fields. */
function namedFields(
  frame: Frame,
  key: Value,
  value: Value,
  earlier: Fields,
  node: ts.Node,
): (readonly [string, Value])[] {
  if (key.constant?.data === '__proto__') fail(node, 'Objects in rules have no prototype.', 'plainData');
  if (key.constant) return [[String(key.constant.data), value]];
  const choices = candidates(frame.program, earlier.keys(), key, node);
  if (choices.length === 0)
    fail(node, `${quote(node)} would add a field that is named at run time.`, 'field');
  frame.emit(`if (${choices.map(({ code }) => `${key.code} != ${code}`).join(' && ')}) ${REFUSE}`);
  return choices.map(({ name, code }) => {
    const isChosen = computed(BOOLEAN, `(${key.code} == ${code})`);
    return [
      name,
      choose(
        frame,
        isChosen,
        () => value,
        () => earlier.get(name) as Value,
        node,
      ),
    ];
  });
}

function spreadFields(
  frame: Frame,
  source: Value,
  earlier: Fields,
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
