import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { requireBlockScope } from '../../source/tree.ts';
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
  for (const [index, element] of name.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    const key = element.propertyName ?? element.name;
    if (element.dotDotDotToken || ts.isComputedPropertyName(key))
      fail(element, `${quote(element)} is not a plain name in a pattern.`, 'nameParts');
    bind(
      scope,
      element,
      fieldOf(run, whole, ts.isArrayBindingPattern(name) ? index : (key as ts.Identifier).text),
    );
  }
}

export function declareVariables(scope: Scope, list: ts.VariableDeclarationList): void {
  requireBlockScope(list);
  for (const declaration of list.declarations) bind(scope, declaration, UNDEFINED);
}
