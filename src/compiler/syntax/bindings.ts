import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import type { Frame } from '../model/frame.ts';
import { constant, type Value } from '../model/value.ts';
import { assigns } from '../source/tree.ts';
import { memberOf } from './members.ts';

export function declareVariables(frame: Frame, list: ts.VariableDeclarationList): void {
  const isConst = requireBlockScope(list);
  for (const declaration of list.declarations) {
    if (!declaration.initializer) {
      fail(declaration, `${quote(declaration)} starts as undefined.`, 'Give it a first value.');
    }
    bindPattern(frame, declaration.name, frame.evaluate(declaration.initializer), isConst);
  }
}

/** Refuses `var`, and says whether the list is `const`. */
export function requireBlockScope(list: ts.VariableDeclarationList): boolean {
  if (!(list.flags & ts.NodeFlags.BlockScoped)) fail(list, 'Rules have no `var`.', 'Use `let` or `const`.');
  return (list.flags & ts.NodeFlags.Const) !== 0;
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
    const name = pattern.text;
    const cell = !isConst && assigns(frame.node, name) ? `${frame.key} ${pattern.pos}` : undefined;
    if (value.constant && !cell) {
      frame.bind(name, { value });
      return;
    }
    const lowered = frame.program.lower(value, pattern);
    if (cell) frame.record(cell, lowered);
    frame.bind(name, { value: inPlace ? lowered : frame.define(lowered, name), cell });
    return;
  }
  const whole = frame.save(value, 'whole');
  for (const [index, element] of pattern.elements.entries()) {
    if (ts.isOmittedExpression(element)) continue;
    const key = element.propertyName ?? element.name;
    if (element.dotDotDotToken || element.initializer || ts.isComputedPropertyName(key)) {
      fail(element, `${quote(element)} is not a plain name in a pattern.`, 'Name each part that you need.');
    }
    const part = constant(ts.isArrayBindingPattern(pattern) ? index : (key as ts.Identifier).text);
    bindPattern(frame, element.name, memberOf(frame, whole, part, element), isConst);
  }
}
