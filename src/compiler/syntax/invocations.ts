import type { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import type * as forms from '../library/forms.ts';
import type { Callee, Frame } from '../model/frame.ts';
import { originsBehind, sharingBehind } from '../model/sharing.ts';
import { NEVER, VOID } from '../model/types.ts';
import { AlwaysReverts, NO_VALUE, type Value } from '../model/value.ts';
import { isInLibrary, libraryNode } from '../source/library.ts';
import { type FunctionNode, functionName, parametersOf } from '../source/tree.ts';
import { invoke } from './functions.ts';

/** Calls a function that is translated from its TypeScript, and notes what it does to the arguments. */
export function callFunction(frame: Frame, callee: Callee, given: readonly Value[], node: ts.Node): Value {
  // The library passes every callback its index and its array, which are not worth evaluating for nothing.
  if (!frame.callee.isLibrary)
    for (const extra of given.slice(parametersOf(callee.node).length)) frame.drop(extra);
  const { instance, args, value } = invoke(frame, callee, given, node);
  const shared = args.map(({ sharing }) => sharing);
  const stored = frame.stored(sharingBehind(instance.stores, shared, frame.stored()));
  for (const [origin, assignment] of instance.changes) {
    const blamed = callee.isLibrary && isInLibrary(assignment) ? node : assignment;
    for (const own of originsBehind(origin, shared, stored)) frame.noteOrigin(own, blamed);
  }
  if (value.type === NEVER) throw new AlwaysReverts();
  if (value.type === VOID) {
    frame.emit(`${value.code};`);
    return NO_VALUE;
  }
  const result = { ...value, sharing: sharingBehind(value.sharing, shared, stored) };
  return instance.changes.size > 0 ? frame.save(result, `${functionName(callee.node)}Result`) : result;
}

export function callLibrary(
  frame: Frame,
  definition: FunctionNode,
  args: readonly Value[],
  node: ts.Node,
): Value {
  if (args.length > parametersOf(definition).length)
    fail(node, `${quote(node)} has more arguments than the referee's form of it takes.`, 'subset');
  return callFunction(frame, { node: definition, isLibrary: true }, args, node);
}

export function callForm(
  frame: Frame,
  name: keyof typeof forms,
  args: readonly Value[],
  node: ts.Node,
): Value {
  return callLibrary(
    frame,
    libraryNode(frame.program.context.modules, 'forms', name) as FunctionNode,
    args,
    node,
  );
}
