import { ts } from 'ts-morph';
import { fail } from '../../compile-error.ts';
import { libraryNode } from '../../source/library.ts';
import { isAsyncOrGenerator } from '../../source/statement-forms.ts';
import { parametersOf } from '../../source/tree.ts';
import type { Outcome } from '../model/paths.ts';
import { Closure, Scope } from '../model/scope.ts';
import { UNDEFINED, type Value } from '../model/values.ts';
import { bind } from './patterns.ts';

/** Deeper than any rules nest their calls. */
const DEEPEST = 64;

export type Caller = Pick<Scope, 'run' | 'syntax' | 'calls'>;

/** A call is worked out anew each time, so that it costs only what its own arguments need. */
export function callClosure(
  { run, syntax, calls }: Caller,
  { node, scope: outer }: Closure,
  args: readonly Value[],
): Value {
  if (calls > DEEPEST) run.wiring.refuse('This function calls itself.', 'loop');
  if (isAsyncOrGenerator(node)) fail(node, 'This function is async or a generator.', 'plainFunction');
  const returns: Outcome[] = [];
  const scope = new Scope({ run, syntax, calls: calls + 1, exits: { return: returns } }, outer);
  run.attempt(returns, () => {
    for (const [at, parameter] of parametersOf(node).entries()) {
      if (parameter.dotDotDotToken) fail(parameter, 'Rules have no rest parameters.', 'parameters');
      bind(scope, parameter, args[at] ?? UNDEFINED);
    }
    const body = node.body as ts.ConciseBody;
    return ts.isBlock(body) ? scope.execute(body) : scope.evaluate(body);
  });
  return run.resume(returns);
}

/** Calls the function that the referee has for an array method or a built-in form. */
export function callLibrary(
  caller: Caller,
  file: Parameters<typeof libraryNode>[1],
  name: string,
  args: readonly Value[],
): Value {
  const { wiring, modules } = caller.run;
  const node =
    libraryNode(modules, file, name) ?? wiring.refuse(`Arrays have no \`${name}\` in rules.`, 'loop');
  if (args.length > parametersOf(node).length)
    wiring.refuse(`\`${name}\` takes fewer arguments in rules.`, 'subset');
  if (parametersOf(node)[args.length]?.initializer === undefined && args.length < parametersOf(node).length)
    wiring.refuse(`\`${name}\` takes more arguments in rules.`, 'argument');
  return callClosure(caller, new Closure(node), args);
}
