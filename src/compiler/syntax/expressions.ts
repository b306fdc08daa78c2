import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { type Captured, type Frame, requireType } from '../model/frame.ts';
import { join } from '../model/ranges.ts';
import { BOOLEAN } from '../model/types.ts';
import { computed, constant, type Value } from '../model/value.ts';
import { bare, block, indent } from '../solidity/text.ts';
import { isAssignment, isFunctionNode, isIncrement, unwrap } from '../source/tree.ts';
import { assign, increment } from './assignments.ts';
import { evaluateCall } from './calls.ts';
import { evaluateArray, evaluateObject } from './literals.ts';
import { evaluateAccess, isAccess, memberOf } from './members.ts';
import { applyOperator, evaluatePrefix } from './operators.ts';

const KEYWORDS = new Map<ts.SyntaxKind, unknown>([
  [ts.SyntaxKind.TrueKeyword, true],
  [ts.SyntaxKind.FalseKeyword, false],
  [ts.SyntaxKind.NullKeyword, null],
]);

export function evaluate(frame: Frame, expression: ts.Expression): Value {
  const node = unwrap(expression);
  if (ts.isIdentifier(node)) return frame.read(node);
  if (ts.isNumericLiteral(node)) return constant(Number(node.text));
  if (ts.isBigIntLiteral(node)) return constant(BigInt(node.text.slice(0, -1)));
  if (ts.isStringLiteralLike(node)) return constant(node.text);
  if (KEYWORDS.has(node.kind)) return constant(KEYWORDS.get(node.kind));
  if (isAccess(node)) {
    const [container, key] = evaluateAccess(frame, node);
    return memberOf(frame, container, key, node);
  }
  if (ts.isCallExpression(node)) return evaluateCall(frame, node);
  if (ts.isObjectLiteralExpression(node)) return evaluateObject(frame, node);
  if (ts.isArrayLiteralExpression(node)) return evaluateArray(frame, node);
  if (ts.isConditionalExpression(node)) return evaluateConditional(frame, node);
  if (ts.isBinaryExpression(node)) return evaluateBinary(frame, node);
  if (isIncrement(node) as boolean) return increment(frame, node as ts.PrefixUnaryExpression, true);
  if (ts.isPrefixUnaryExpression(node)) return evaluatePrefix(frame, node);
  if (isFunctionNode(node)) fail(node, 'Rules have no closures.', 'Declare the function at module level.');
  return fail(node, `${quote(node)} is outside the rules subset.`, 'Use what docs/rules-subset.md lists.');
}

/** Translates an expression whose value nothing reads. */
export function discard(frame: Frame, expression: ts.Expression): void {
  const node = unwrap(expression);
  if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.CommaToken) {
    discard(frame, node.left);
    discard(frame, node.right);
  } else if (isAssignment(node)) assign(frame, node, false);
  else if (isIncrement(node)) increment(frame, node, false);
  else {
    const { code, stable } = frame.evaluate(node);
    // It has no effect, but it may still revert.
    if (code && !stable) frame.emit(`${bare(code)};`);
  }
}

function evaluateBinary(frame: Frame, node: ts.BinaryExpression): Value {
  if (isAssignment(node) as boolean) return assign(frame, node, true);
  const operator = node.operatorToken.getText();
  if (operator === '&&' || operator === '||') return evaluateLogical(frame, node, operator);
  const [left, right] = frame.sequence([node.left, node.right]);
  return applyOperator(frame.program, operator, left, right, node);
}

function evaluateLogical(frame: Frame, node: ts.BinaryExpression, operator: string): Value {
  const left = frame.condition(node.left);
  if (left.constant) return left.constant.data === (operator === '||') ? left : frame.condition(node.right);
  const { lines, result: right } = frame.capture(() => frame.condition(node.right));
  if (lines.length === 0) return computed(BOOLEAN, `(${left.code} ${operator} ${right.code})`);
  const result = frame.define(left, 'holds');
  const undecided = `if (${operator === '||' ? '!' : ''}${result.code})`;
  frame.emit(...block(undecided, [...lines, `${result.code} = ${bare(right.code)};`]));
  return result;
}

function evaluateConditional(frame: Frame, node: ts.ConditionalExpression): Value {
  const test = frame.condition(node.condition);
  if (test.constant) return frame.evaluate(test.constant.data ? node.whenTrue : node.whenFalse);
  const [yes, no] = [node.whenTrue, node.whenFalse].map((branch) => frame.capture(() => frame.lower(branch)));
  const [first, second] = [yes.result, no.result];
  requireType(second, first.type, node.whenFalse);
  const either = (code: string): Value => ({
    ...computed(first.type, code, join(first.range, second.range)),
    within: first.within | second.within,
    holds: first.holds | second.holds,
  });
  if (yes.lines.length + no.lines.length === 0) {
    return either(`(${test.code} ? ${frame.program.typed(first)} : ${frame.program.typed(second)})`);
  }
  const name = frame.name('chosen');
  const branch = ({ lines, result }: Captured<Value>): string[] =>
    indent([...lines, `${name} = ${bare(result.code)};`]);
  frame.emit(`${frame.unit.located(first.type)} ${name};`, `if (${bare(test.code)}) {`);
  frame.emit(...branch(yes), '} else {', ...branch(no), '}');
  return { ...either(name), stable: true };
}
