import { ts } from 'ts-morph';
import { fail, quote } from '../../compile-error.ts';
import { not } from '../gadgets/integers.ts';
import { contentOf, eachItem, newArray, newObject, push, setMember } from '../model/objects.ts';
import { MISSING } from '../model/paths.ts';
import { Closure, type Scope } from '../model/scope.ts';
import { dataIn, fixed, holds, isNullish, narrowed, type Value } from '../model/values.ts';

export function evaluateArray(scope: Scope, elements: readonly ts.Expression[]): Value {
  const { run } = scope;
  const array = newArray(run, []);
  for (const element of elements) {
    if (ts.isSpreadElement(element))
      eachItem(run, scope.evaluate(element.expression), (item) => push(run, array, item));
    else push(run, array, scope.evaluate(element));
  }
  return array;
}

function spread({ run }: Scope, object: Value, source: Value): void {
  run.each(source, (form) => {
    if (isNullish(form)) return;
    const { parts, length } = contentOf(run, form);
    if (length) run.wiring.refuse('This spreads an array into an object.', 'object');
    for (const [name, part] of parts) {
      const isThere = not(holds(part, (own) => dataIn(own) === MISSING));
      const value = narrowed(run.wiring, part, (own) => dataIn(own) !== MISSING);
      run.branch(isThere, () => setMember(run, object, fixed(name), value));
    }
  });
}

function keyOf(scope: Scope, name: ts.PropertyName): Value {
  return ts.isComputedPropertyName(name) ? scope.evaluate(name.expression) : fixed(name.text);
}

export function evaluateObject(scope: Scope, { properties }: ts.ObjectLiteralExpression): Value {
  const object = newObject(scope.run, []);
  for (const property of properties) {
    if (ts.isSpreadAssignment(property)) {
      spread(scope, object, scope.evaluate(property.expression));
      continue;
    }
    if (ts.isAccessor(property)) fail(property, `${quote(property)} is outside the rules subset.`, 'subset');
    const key = keyOf(scope, property.name);
    const value = ts.isMethodDeclaration(property)
      ? fixed(new Closure(property, scope))
      : scope.evaluate(ts.isPropertyAssignment(property) ? property.initializer : property.name);
    setMember(scope.run, object, key, value);
  }
  return object;
}
