import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { BIGINT } from '../model/types.ts';
import { constant, NO_VALUE, type Value } from '../model/value.ts';
import { isAccess, isLogical, unwrap } from '../source/tree.ts';
import { requireItems } from './bindings.ts';
import { logical } from './choices.ts';
import { evaluateAccess, memberOf } from './members.ts';
import { applyOperator } from './operators.ts';
import { store } from './stores.ts';
import { readVariable, writeVariable } from './variables.ts';

/** A variable, field or item, whose container and key are already evaluated. */
interface Place {
  read(): Value;
  write(value: Value, source: ts.Node): void;
}

/** With `pinned`, the place stays the same one whatever runs before it is written. */
function placeOf(frame: Frame, node: ts.Expression, pinned: boolean): Place {
  const target = unwrap(node);
  if (ts.isIdentifier(target)) {
    return {
      read: () => readVariable(frame, target),
      write: (value, source) => writeVariable(frame, target, value, source),
    };
  }
  if (!isAccess(target)) fail(node, `${quote(node)} can't be assigned to.`, 'nameParts');
  const [container, key] = evaluateAccess(frame, target).map((part) => (pinned ? frame.save(part) : part));
  return {
    read: () => memberOf(frame, container, key, target),
    write: (value, source) => store(frame, container, key, value, node, source),
  };
}

/** A value that is both stored and used, and so is evaluated once. */
function kept(frame: Frame, value: Value, node: ts.Node): Value {
  return value.constant || (value.stable && !value.loose)
    ? value
    : frame.define(frame.program.lower(value, node), 'value');
}

/** `isUsed` says whether anything reads the assignment's own value. */
export function assign(frame: Frame, node: ts.BinaryExpression, isUsed: boolean): Value {
  const operator = node.operatorToken.getText().slice(0, -1);
  const target = unwrap(node.left);
  if (ts.isArrayLiteralExpression(target) && !isUsed) return assignEach(frame, target, node.right);
  if (isLogical(operator)) {
    const place = placeOf(frame, target, true);
    const written = (): Value => {
      const value = kept(frame, frame.evaluate(node.right), node.right);
      place.write(value, node.right);
      return value;
    };
    const result = logical(frame, operator, place.read(), written, node);
    return isUsed ? result : NO_VALUE;
  }
  const { lines, result: right } = frame.capture(() => frame.evaluate(node.right));
  const hasEffects = lines.length > 0;
  const place = placeOf(frame, target, hasEffects || isUsed);
  const old = operator && (hasEffects ? frame.save(place.read()) : place.read());
  frame.emit(...lines);
  const result = old ? applyOperator(frame, operator, old, right, node) : right;
  const value = isUsed ? kept(frame, result, node.right) : result;
  place.write(value, node.right);
  return isUsed ? value : NO_VALUE;
}

function assignEach(frame: Frame, target: ts.ArrayLiteralExpression, right: ts.Expression): Value {
  const source = unwrap(right);
  // A swap needs no array.
  const isList =
    ts.isArrayLiteralExpression(source) &&
    source.elements.length >= target.elements.length &&
    !source.elements.some(ts.isSpreadElement);
  const values = frame.sequence(isList ? source.elements : [source]).map((value) => frame.save(value));
  const whole = isList ? undefined : present(frame.program, values[0], right);
  if (whole) requireItems(whole, target);
  for (const [index, element] of target.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    const place = placeOf(frame, element, false);
    place.write(whole ? memberOf(frame, whole, constant(index), element) : values[index], right);
  }
  return NO_VALUE;
}

export function increment(
  frame: Frame,
  node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression,
  isUsed: boolean,
): Value {
  const place = placeOf(frame, node.operand, false);
  const current = present(frame.program, place.read(), node.operand);
  const old = isUsed ? frame.save(current) : current;
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-';
  const next = applyOperator(frame, operator, old, constant(old.type === BIGINT ? 1n : 1), node);
  place.write(next, node);
  if (!isUsed) return NO_VALUE;
  return ts.isPrefixUnaryExpression(node) ? next : old;
}
