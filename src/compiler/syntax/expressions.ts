import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import type { Frame } from '../model/frame.ts';
import { constant, NO_VALUE, type Value } from '../model/value.ts';
import {
  isAccess,
  isAssignment,
  isFunctionNode,
  isIncrement,
  isLogical,
  literalData,
  unwrap,
} from '../source/tree.ts';
import { evaluateArray } from './array-literals.ts';
import { assign, increment } from './assignments.ts';
import { evaluateCall } from './calls.ts';
import { choose, evaluateChain, logical, shortCircuit, truth, untestedLink } from './choices.ts';
import { negation } from './equality.ts';
import { evaluateAccess, memberOf } from './members.ts';
import { evaluateObject } from './object-literals.ts';
import { applyOperator, evaluateSign } from './operators.ts';
import { readVariable } from './variables.ts';

function operatorOf(node: ts.Node): string | undefined {
  if (ts.isBinaryExpression(node)) return ts.tokenToString(node.operatorToken.kind);
  return ts.isPrefixUnaryExpression(node) ? ts.tokenToString(node.operator) : undefined;
}

export function evaluate(frame: Frame, expression: ts.Expression): Value {
  const node = unwrap(expression);
  const link = untestedLink(frame, node);
  if (link) return evaluateChain(frame, node, link);
  if (ts.isIdentifier(node)) return readVariable(frame, node);
  const literal = literalData(node);
  if (literal) return constant(literal.data);
  if (isAccess(node)) {
    const [container, key] = evaluateAccess(frame, node);
    return memberOf(frame, container, key, node);
  }
  if (ts.isCallExpression(node)) return evaluateCall(frame, node);
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(frame, node);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(frame, node.elements, node);
  if (ts.isConditionalExpression(node)) {
    const test = frame.condition(node.condition);
    return choose(
      frame,
      test,
      () => frame.evaluate(node.whenTrue),
      () => frame.evaluate(node.whenFalse),
      node,
    );
  }
  if (ts.isBinaryExpression(node)) return evaluateBinary(frame, node);
  if (isIncrement(node) as boolean) return increment(frame, node as ts.PrefixUnaryExpression, true);
  if (ts.isPrefixUnaryExpression(node))
    return operatorOf(node) === '!' ? condition(frame, node) : evaluateSign(frame, node);
  if (isFunctionNode(node)) return frame.enclose(node);
  return fail(node, `${quote(node)} is outside the rules subset.`, 'subset');
}

function evaluateBinary(frame: Frame, node: ts.BinaryExpression): Value {
  if (isAssignment(node) as boolean) return assign(frame, node, true);
  const operator = operatorOf(node) as string;
  if (isLogical(operator)) {
    return logical(frame, operator, frame.evaluate(node.left), () => frame.evaluate(node.right), node);
  }
  const [left, right] = frame.sequence([node.left, node.right]);
  return applyOperator(frame, operator, left, right, node);
}

/** Translates an expression of which only the truth counts. */
export function condition(frame: Frame, expression: ts.Expression): Value {
  const node = unwrap(expression);
  const operator = operatorOf(node);
  if (ts.isPrefixUnaryExpression(node) && operator === '!') return negation(frame.condition(node.operand));
  if (ts.isBinaryExpression(node) && (operator === '&&' || operator === '||')) {
    return shortCircuit(frame, operator, frame.condition(node.left), () => frame.condition(node.right), node);
  }
  if (frame.callee.isLibrary && ts.isCallExpression(node))
    return truth(frame, evaluateCall(frame, node, true), node);
  return truth(frame, frame.evaluate(node), node);
}

/** Translates an expression whose value nothing reads. */
export function discard(frame: Frame, expression: ts.Expression): Value {
  const node = unwrap(expression);
  const operator = operatorOf(node);
  const only = (part?: ts.Expression) => (): Value => (part ? discard(frame, part) : NO_VALUE);
  if (ts.isBinaryExpression(node) && operator === ',') {
    discard(frame, node.left);
    discard(frame, node.right);
  } else if (ts.isBinaryExpression(node) && (operator === '&&' || operator === '||')) {
    const test = frame.condition(node.left);
    choose(frame, operator === '&&' ? test : negation(test), only(node.right), only(), node);
  } else if (ts.isConditionalExpression(node)) {
    choose(frame, frame.condition(node.condition), only(node.whenTrue), only(node.whenFalse), node);
  } else if (isAssignment(node)) assign(frame, node, false);
  else if (isIncrement(node)) increment(frame, node, false);
  else {
    const value = frame.evaluate(node);
    frame.expectAbsence(value);
    frame.drop(value);
  }
  return NO_VALUE;
}
