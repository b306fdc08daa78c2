import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { Closure } from '../model/closure.ts';
import { present } from '../model/coerce.ts';
import type { Frame } from '../model/frame.ts';
import { constant, type Value } from '../model/value.ts';
import { patternParts, requireBlockScope } from '../source/statement-forms.ts';
import { orDefault } from './choices.ts';
import { memberOf } from './members.ts';
import { declareVariable } from './variables.ts';

export function declareVariables(frame: Frame, list: ts.VariableDeclarationList): void {
  const isConst = requireBlockScope(list);
  for (const { name, initializer } of list.declarations) {
    const value = initializer ? frame.evaluate(initializer) : constant(undefined);
    // In a loop's head, such a function would see only the first round's variables.
    if (!isConst && value.constant?.data instanceof Closure)
      fail(name, 'A function is kept in a `let`.', 'constantFunction');
    bindPattern(frame, name, value, isConst);
  }
}

/** Declares the names in a pattern. With `inPlace`, the value is a Solidity parameter of that name. */
export function bindPattern(
  frame: Frame,
  pattern: ts.BindingName,
  value: Value,
  isConst: boolean,
  inPlace = false,
): void {
  if (ts.isIdentifier(pattern)) {
    declareVariable(frame, pattern, value, isConst, inPlace);
    return;
  }
  const whole = frame.save(present(frame.program, value, pattern), 'whole');
  if (ts.isArrayBindingPattern(pattern)) requireItems(whole, pattern);
  bindParts(frame, pattern, (key, element) => memberOf(frame, whole, constant(key), element), isConst);
}

export function requireItems({ type }: Value, pattern: ts.Node): void {
  if (type.kind !== 'array' && !(type.kind === 'struct' && type.tuple))
    fail(pattern, `${quote(pattern)} takes apart what is no array.`, 'array');
}

export function bindParts(
  frame: Frame,
  pattern: ts.BindingPattern,
  partAt: (key: string | number, element: ts.Node) => Value,
  isConst: boolean,
): void {
  for (const [key, element] of patternParts(pattern)) {
    const part = partAt(key, element);
    bindPattern(
      frame,
      element.name,
      element.initializer ? orDefault(frame, part, element.initializer) : part,
      isConst,
    );
  }
}
