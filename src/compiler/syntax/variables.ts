import type { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import { type Binding, Closure } from '../model/closure.ts';
import { coerce } from '../model/coerce.ts';
import { currentValue, type Frame } from '../model/frame.ts';
import { AlreadyReported } from '../model/problems.ts';
import { structOf } from '../model/types.ts';
import { constant, type Value } from '../model/value.ts';
import { newObject } from '../solidity/objects.ts';
import { bare } from '../solidity/text.ts';
import { declarationOf, isAssigned, isAssignedByClosure, isWithin } from '../source/scopes.ts';
import { readField } from './members.ts';
import { store } from './stores.ts';

/** With `inPlace`, the value is a Solidity parameter of that name. */
export function declareVariable(
  frame: Frame,
  name: ts.Identifier,
  value: Value,
  isConst: boolean,
  inPlace = false,
): void {
  const { program } = frame;
  if (isConst || !isAssigned(name)) {
    frame.bind(name, {
      value: value.constant || inPlace ? value : frame.define(program.lower(value, name), name.text),
    });
    return;
  }
  const cell = frame.keyOf(name);
  if (isAssignedByClosure(name)) {
    const box = newObject(
      program,
      structOf([], `${name.text}Box`),
      new Map([[name.text, value]]),
      cell,
      name,
    );
    frame.bind(name, { value: frame.define(box, name.text), isBoxed: true });
    return;
  }
  const first = coerce(program, value, frame.facts.type(cell, program.typeKept(value, name)), name);
  frame.record(cell, first);
  frame.bind(name, {
    value:
      inPlace && !value.constant && first.type.key === value.type.key
        ? first
        : frame.define(first, name.text),
    cell,
  });
}

/** Undefined for a name from the module. */
function bindingOf(frame: Frame, name: ts.Identifier): Binding | undefined {
  const declaration = declarationOf(name);
  const binding = declaration && frame.binding(declaration);
  if (!declaration || binding) return binding;
  const { node, closure } = frame.callee;
  if (declaration.parent === node) return { value: constant(new Closure(node)) };
  if (!closure && !isWithin(declaration, node)) {
    fail(name, `\`${name.text}\` belongs to a function that has returned by now.`, 'passCaptured');
  }
  if (frame.program.problems.failures > 0) throw new AlreadyReported();
  return fail(name, `\`${name.text}\` has no value yet.`, 'declare');
}

export function readVariable(frame: Frame, name: ts.Identifier): Value {
  const binding = bindingOf(frame, name);
  if (!binding) return constant(frame.program.context.modules.valueOf(name), name.text);
  return binding.isBoxed
    ? readField(frame, binding.value, name.text, name)
    : currentValue(frame.facts, binding);
}

export function writeVariable(frame: Frame, name: ts.Identifier, given: Value, source: ts.Node): void {
  const binding = bindingOf(frame, name);
  if (binding?.isBoxed) {
    store(frame, binding.value, constant(name.text), given, name, source);
    return;
  }
  if (!binding?.cell) {
    readVariable(frame, name);
    fail(name, `\`${name.text}\` is a constant.`, 'let');
  }
  frame.facts.type(binding.cell, frame.program.typeKept(given, source));
  const value = coerce(frame.program, given, binding.value.type, source);
  frame.record(binding.cell, value);
  frame.emit(`${binding.value.code} = ${bare(value.code)};`);
}
