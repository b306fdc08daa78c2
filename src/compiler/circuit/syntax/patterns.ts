import { ts } from 'ts-morph';
import { patternParts, requireBlockScope } from '../../source/statement-forms.ts';
import { asArray, fieldOf } from '../model/objects.ts';
import type { Scope } from '../model/scope.ts';
import { holds, isUndefined, narrowed, UNDEFINED, type Value } from '../model/values.ts';

/** Declares the names of a variable, a parameter or a part of a pattern. Its default stands in for undefined. */
export function bind(
  scope: Scope,
  { name, initializer }: { name: ts.BindingName; initializer?: ts.Expression },
  given: Value,
): void {
  const { run } = scope;
  const value = initializer
    ? run.branch(
        holds(given, isUndefined),
        () => scope.evaluate(initializer),
        () => narrowed(run.wiring, given, (form) => !isUndefined(form)),
      )
    : given;
  if (ts.isIdentifier(name)) {
    scope.declare(name, value);
    return;
  }
  const whole = ts.isArrayBindingPattern(name) ? asArray(run, value) : value;
  for (const [key, element] of patternParts(name)) bind(scope, element, fieldOf(run, whole, key));
}

export function declareVariables(scope: Scope, list: ts.VariableDeclarationList): void {
  requireBlockScope(list);
  for (const declaration of list.declarations) bind(scope, declaration, UNDEFINED);
}
