import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { isEngineNode } from '../../source/modules.ts';
import {
  isAccess,
  isAssignment,
  isFunctionNode,
  isIncrement,
  isLogical,
  literalData,
  unwrap,
} from '../../source/tree.ts';
import { not } from '../gadgets/integers.ts';
import { memberOf } from '../model/objects.ts';
import type { Outcome } from '../model/paths.ts';
import { Closure, type Scope } from '../model/scope.ts';
import { boolean, fixed, holds, isNullish, narrowed, truthOf, type Value } from '../model/values.ts';
import { assign, increment } from './assignments.ts';
import { callMember, callValue, evaluateCall, keyOfAccess } from './calls.ts';
import { evaluateArray, evaluateObject } from './literals.ts';
import { applyOperator, applySign, logical } from './operators.ts';

/** Books the gates and the faults of some code to its node, or for the engine's code, to the game's call of it. */
export function placed<Result>({ run: { wiring } }: Scope, node: ts.Node, code: () => Result): Result {
  const outer = wiring.place;
  if (!isEngineNode(node)) wiring.place = node;
  try {
    return code();
  } finally {
    wiring.place = outer;
  }
}

/** One link of an optional chain. A `?.` that meets null or undefined leaves for the chain's `end`. */
function evaluateLink(scope: Scope, node: ts.Expression, end: Outcome[]): Value {
  const { run } = scope;
  if (!ts.isOptionalChain(node)) return scope.evaluate(node);
  if (ts.isNonNullExpression(node)) return evaluateLink(scope, node.expression, end);
  const before = ({ expression, questionDotToken }: ts.AccessExpression | ts.CallExpression): Value => {
    const value = evaluateLink(scope, expression, end);
    if (!questionDotToken) return value;
    run.branch(holds(value, isNullish), () => run.leave(end));
    return narrowed(run.wiring, value, (form) => !isNullish(form));
  };
  if (isAccess(node)) return memberOf(run, before(node), keyOfAccess(scope, node));
  const callee = node.expression;
  return isAccess(callee) && !node.questionDotToken
    ? callMember(scope, before(callee), callee, node)
    : callValue(scope, before(node), node);
}

function evaluateBinary(scope: Scope, node: ts.BinaryExpression): Value {
  if (isAssignment(node) as boolean) return assign(scope, node);
  const operator = node.operatorToken.getText();
  const [left, right] = [scope.evaluate(node.left), (): Value => scope.evaluate(node.right)];
  if (operator === ',') return right();
  return isLogical(operator)
    ? logical(scope.run, operator, left, right)
    : applyOperator(scope.run, operator, left, right());
}

function evaluateNode(scope: Scope, node: ts.Expression): Value {
  const { run } = scope;
  const literal = literalData(node);
  if (literal) return fixed(literal.data);
  if (ts.isIdentifier(node)) return scope.read(node);
  if (ts.isOptionalChain(node) as boolean) {
    const end: Outcome[] = [];
    run.attempt(end, () => evaluateLink(scope, node, end));
    return run.resume(end);
  }
  if (isAccess(node)) return memberOf(run, scope.evaluate(node.expression), keyOfAccess(scope, node));
  if (ts.isCallExpression(node)) return evaluateCall(scope, node);
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(scope, node);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(scope, node.elements);
  if (ts.isBinaryExpression(node)) return evaluateBinary(scope, node);
  if (isFunctionNode(node)) return fixed(new Closure(node, scope));
  if (isIncrement(node) as boolean) return increment(scope, node as ts.PrefixUnaryExpression);
  if (ts.isConditionalExpression(node)) {
    return run.branch(
      truthOf(run.wiring, scope.evaluate(node.condition)),
      () => scope.evaluate(node.whenTrue),
      () => scope.evaluate(node.whenFalse),
    );
  }
  if (!ts.isPrefixUnaryExpression(node))
    return fail(node, `${quote(node)} is outside the rules subset.`, 'subset');
  const [operator, operand] = [ts.tokenToString(node.operator) as string, scope.evaluate(node.operand)];
  return operator === '!' ? boolean(not(truthOf(run.wiring, operand))) : applySign(run, operator, operand);
}

export function evaluate(scope: Scope, expression: ts.Expression): Value {
  return placed(scope, expression, () => evaluateNode(scope, unwrap(expression)));
}
