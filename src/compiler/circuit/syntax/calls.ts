import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { generatedArray, REFUSED_CALLS, repeatedArray, roundedDivision } from '../../source/call-forms.ts';
import { nodeOfFunction } from '../../source/transpile.ts';
import { isAccess, unwrap } from '../../source/tree.ts';
import { eachItem, isArray, lengthOf, memberOf, push } from '../model/objects.ts';
import { Closure, type Scope } from '../model/scope.ts';
import { dataIn, fixed, isNullish, knownData, scalar, UNDEFINED, type Value } from '../model/values.ts';
import { callClosure, callLibrary } from './functions.ts';
import { intrinsicFor } from './intrinsics.ts';
import { evaluateArray } from './literals.ts';
import { divided } from './operators.ts';

/** The key of `a.b` or `a[b]`. */
export function keyOfAccess(scope: Scope, node: ts.AccessExpression): Value {
  return ts.isPropertyAccessExpression(node)
    ? fixed(node.name.text)
    : scope.evaluate(node.argumentExpression);
}

function argumentsOf(scope: Scope, node: ts.CallExpression): Value[] {
  return node.arguments.map((argument) => scope.evaluate(argument));
}

/** The built-ins whose arguments are no values in rules: a fraction, a spread, or an object that poses as an array. */
function callBySyntax(scope: Scope, callee: unknown, node: ts.CallExpression): Value | undefined {
  const { run } = scope;
  const quotient = roundedDivision(callee, node);
  if (quotient) {
    const [dividend, divisor] = [quotient.division.left, quotient.division.right].map((side) =>
      scope.evaluate(side),
    );
    return scalar('number', divided(run, quotient.rounding, run.number(dividend), run.number(divisor)));
  }
  if ((callee === Math.min || callee === Math.max) && node.arguments.some(ts.isSpreadElement))
    return callLibrary(scope, 'forms', 'extreme', [evaluateArray(scope, node.arguments), fixed(callee)]);
  if (callee !== Array.from) return undefined;
  return callLibrary(
    scope,
    'forms',
    'generate',
    generatedArray(node).map((part) => scope.evaluate(part)),
  );
}

export function callValue(scope: Scope, callee: Value, node: ts.CallExpression): Value {
  const { run } = scope;
  return run.each(
    run.only(callee, (form) => !isNullish(form)),
    (form) => {
      const data = dataIn(form);
      const special = callBySyntax(scope, data, node);
      if (special) return special;
      const intrinsic = intrinsicFor(data);
      if (intrinsic)
        return intrinsic(run, [...argumentsOf(scope, node), ...(node.arguments.length ? [] : [UNDEFINED])]);
      const definition = nodeOfFunction(data);
      const closure = data instanceof Closure ? data : definition && new Closure(definition);
      if (closure) return callClosure(scope, closure, argumentsOf(scope, node));
      return run.wiring.refuse(
        `${quote(node.expression)} has no form in a circuit.`,
        REFUSED_CALLS.get(data) ?? 'callable',
      );
    },
  );
}

/** `container.name(…)`, once the container is known. */
export function callMember(
  scope: Scope,
  container: Value,
  access: ts.AccessExpression,
  node: ts.CallExpression,
): Value {
  const { run } = scope;
  const key = keyOfAccess(scope, access);
  const name = knownData(key)?.data;
  if (typeof name !== 'string' || !container.some(([, form]) => isArray(form)))
    return callValue(scope, memberOf(run, container, key), node);
  const array = run.only(container, isArray);
  if (name === 'push') {
    eachItem(run, evaluateArray(scope, node.arguments), (item) => push(run, array, item));
    return scalar('number', lengthOf(run, array));
  }
  const args = [array, ...argumentsOf(scope, node)];
  if (name === 'entries') fail(node, '`entries` is only for a loop.', 'forOf');
  return name === 'reduce' && args.length === 2
    ? callLibrary(scope, 'forms', 'reduceFromFirst', args)
    : callLibrary(scope, 'array-methods', name, args);
}

/** A call that is no part of an optional chain. */
export function evaluateCall(scope: Scope, node: ts.CallExpression): Value {
  const target = unwrap(node.expression);
  if (!isAccess(target)) return callValue(scope, scope.evaluate(target), node);
  const repeated = repeatedArray(target, node);
  if (repeated && knownData(scope.evaluate(repeated.maker))?.data === Array) {
    const args = repeated.args.map((arg) => scope.evaluate(arg));
    return callLibrary(scope, 'forms', 'repeat', args);
  }
  return callMember(scope, scope.evaluate(target.expression), target, node);
}
