import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { isAccess, isLogical, unwrap } from '../../source/tree.ts';
import { YES } from '../gadgets/integers.ts';
import { asArray, fieldOf, memberOf, setMember } from '../model/objects.ts';
import type { Scope } from '../model/scope.ts';
import { scalar, type Value } from '../model/values.ts';
import { keyOfAccess } from './calls.ts';
import { applyOperator, logical } from './operators.ts';

interface Target {
  read(): Value;
  write(value: Value): Value;
}

function targetOf(scope: Scope, expression: ts.Expression): Target {
  const { run } = scope;
  const node = unwrap(expression);
  const target = (read: Target['read'], store: (value: Value) => void): Target => ({
    read,
    write(value) {
      store(value);
      return value;
    },
  });
  if (ts.isIdentifier(node))
    return target(
      () => scope.read(node),
      (value) => scope.assign(node, value),
    );
  if (!isAccess(node)) fail(node, `${quote(node)} can't be assigned to.`, 'nameParts');
  const [container, key] = [scope.evaluate(node.expression), keyOfAccess(scope, node)];
  return target(
    () => memberOf(run, container, key),
    (value) => setMember(run, container, key, value),
  );
}

export function assign(scope: Scope, { left, operatorToken, right }: ts.BinaryExpression): Value {
  const { run } = scope;
  const pattern = unwrap(left);
  if (ts.isArrayLiteralExpression(pattern)) {
    const items = asArray(run, scope.evaluate(right));
    for (const [at, element] of pattern.elements.entries())
      targetOf(scope, element).write(fieldOf(run, items, at));
    return items;
  }
  const operator = operatorToken.getText().slice(0, -1);
  const { read, write } = targetOf(scope, left);
  if (isLogical(operator)) return logical(run, operator, read(), () => write(scope.evaluate(right)));
  return write(
    operator ? applyOperator(run, operator, read(), scope.evaluate(right)) : scope.evaluate(right),
  );
}

export function increment(scope: Scope, node: ts.PrefixUnaryExpression | ts.PostfixUnaryExpression): Value {
  const { read, write } = targetOf(scope, node.operand);
  const { kind, integer } = scope.run.scalar(read(), 'number', 'bigint');
  const operator = node.operator === ts.SyntaxKind.PlusPlusToken ? '+' : '-';
  const after = write(applyOperator(scope.run, operator, scalar(kind, integer), scalar(kind, YES)));
  return ts.isPrefixUnaryExpression(node) ? after : scalar(kind, integer);
}
