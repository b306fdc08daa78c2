import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { Closure } from '../model/closure.ts';
import { present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import type { Value } from '../model/value.ts';
import { lengthOf } from '../solidity/parts.ts';
import { generatedArray, REFUSED_CALLS, repeatedArray, roundedDivision } from '../source/call-forms.ts';
import { engineName, isInLibrary, libraryNode } from '../source/library.ts';
import { nodeOfFunction } from '../source/transpile.ts';
import { isAccess, unwrap } from '../source/tree.ts';
import { evaluateArray } from './array-literals.ts';
import { callIntrinsic, checkedSignals } from './intrinsics.ts';
import { callForm, callFunction, callLibrary } from './invocations.ts';
import { evaluateAccess, memberOf } from './members.ts';
import { divide } from './operators.ts';
import { push } from './stores.ts';

/** With `isTest`, only the truth of the result counts. */
export function evaluateCall(frame: Frame, node: ts.CallExpression, isTest = false): Value {
  const target = unwrap(node.expression);
  if (!isAccess(target) || frame.tested.has(node.expression))
    return callValue(frame, frame.evaluate(node.expression), node, isTest);
  const repeated = repeatedValue(frame, target, node);
  if (repeated) return repeated;
  const [container, key] = evaluateAccess(frame, target);
  const name = key.constant?.data;
  if (container.type.kind === 'array' && typeof name === 'string')
    return callMethod(frame, container, name, node);
  return callValue(frame, memberOf(frame, container, key, target), node, isTest);
}

function callValue(frame: Frame, callee: Value, node: ts.CallExpression, isTest: boolean): Value {
  const { data } = present(frame.program, callee, node.expression).constant ?? {};
  const outside = (): never =>
    fail(node, `${quote(node.expression)} has no form on chain.`, REFUSED_CALLS.get(data) ?? 'callable');
  if (REFUSED_CALLS.has(data)) outside();
  const form = callBySyntax(frame, callee, node);
  if (form) return form;
  const args = frame.sequence(node.arguments);
  if (engineName(data) === 'prove') args[1] = checkedSignals(frame, args, node);
  const intrinsic = callIntrinsic(frame, data, args, node);
  if (intrinsic) return intrinsic;
  const closure = data instanceof Closure ? data : undefined;
  const definition = closure?.node ?? nodeOfFunction(data) ?? outside();
  return callFunction(
    frame,
    { node: definition, closure, isTest, isLibrary: isInLibrary(definition) },
    args,
    node,
  );
}

/** The built-ins whose arguments are no values in rules: a fraction, a spread, or an object that poses as an array. */
function callBySyntax(frame: Frame, callee: Value, node: ts.CallExpression): Value | undefined {
  const data = callee.constant?.data;
  const rounded = roundedDivision(data, node);
  if (rounded) {
    const { rounding, division } = rounded;
    const [dividend, divisor] = frame.sequence([division.left, division.right]);
    return divide(frame.program, rounding, dividend, divisor, division);
  }
  if ((data === Math.min || data === Math.max) && node.arguments.some(ts.isSpreadElement)) {
    return callForm(frame, 'extreme', [evaluateArray(frame, node.arguments, node), callee], node);
  }
  return data === Array.from
    ? callForm(frame, 'generate', frame.sequence(generatedArray(node)), node)
    : undefined;
}

function repeatedValue(frame: Frame, method: ts.Expression, node: ts.CallExpression): Value | undefined {
  const repeated = repeatedArray(method, node);
  if (!repeated || frame.evaluate(repeated.maker).constant?.data !== Array) return undefined;
  return callForm(frame, 'repeat', frame.sequence(repeated.args), node);
}

function callMethod(frame: Frame, array: Value, name: string, node: ts.CallExpression): Value {
  if (name === 'push') return callPush(frame, array, node);
  const method = libraryNode(frame.program.context.modules, 'array-methods', name);
  if (!method)
    fail(node.expression, `Arrays have no \`${name}\` in rules.`, name === 'entries' ? 'forOf' : 'loop');
  const args = frame.sequence(node.arguments, [array]);
  return name === 'reduce' && args.length === 2
    ? callForm(frame, 'reduceFromFirst', args, node)
    : callLibrary(frame, method, args, node);
}

function callPush(frame: Frame, array: Value, node: ts.CallExpression): Value {
  const [only, other] = node.arguments;
  if (!only || other || ts.isSpreadElement(only)) {
    return callForm(
      frame,
      'pushAll',
      frame.after([array], () => evaluateArray(frame, node.arguments, node)),
      node,
    );
  }
  const [list, item] = frame.sequence([only], [frame.save(array, 'list')]);
  push(frame, list, item, node);
  return lengthOf(frame.program, list);
}
