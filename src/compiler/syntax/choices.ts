// The expressions that evaluate only some of their parts: `?:`, `&&`, `||`, `??`, `?.` and default values.
import { ts } from 'ts-morph';
import { fail, quote } from '../compile-error.ts';
import { coerce, mismatch, present } from '../model/coerce.ts';
import type { Captured, Frame } from '../model/frame.ts';
import { joinAll } from '../model/join.ts';
import { join } from '../model/ranges.ts';
import { merge } from '../model/sharing.ts';
import {
  ABSENT,
  BOOLEAN,
  describeType,
  isComposite,
  isInteger,
  presentType,
  STRING,
  VOID,
} from '../model/types.ts';
import { AlwaysReverts, computed, constant, NO_VALUE, type Value } from '../model/value.ts';
import { bare, ifLines } from '../solidity/text.ts';
import { absence, equality, negation } from './equality.ts';

type Arm = Captured<Value | undefined>;

export function choose(frame: Frame, test: Value, yes: () => Value, no: () => Value, node: ts.Node): Value {
  if (test.constant) return test.constant.data ? yes() : no();
  return chooseArm(frame, test, [frame.branch(yes), frame.branch(no)], node);
}

function chooseArm(frame: Frame, test: Value, arms: readonly Arm[], node: ts.Node): Value {
  const { program } = frame;
  const results = arms.flatMap(({ result }) => result ?? []);
  if (results.length === 0) throw new AlwaysReverts();
  const types = results.map((result) => (result.type === VOID ? VOID : program.typeKept(result, node)));
  const type = joinAll(types) ?? mismatch(types[1], types[0], node);
  if (type === VOID) {
    frame.emit(...ifLines(test.code, arms[0].lines, arms[1].lines));
    return NO_VALUE;
  }
  const values = arms.map(
    ({ result }) =>
      result && coerce(program, result.type === VOID ? constant(undefined) : result, type, node),
  );
  const reached = values.flatMap((value) => value ?? []);
  const either = (code: string): Value => ({
    ...computed(type, code, reached.map(({ range }) => range).reduce(join)),
    sharing: merge(...reached.map(({ sharing }) => sharing)),
  });
  if (arms.every(({ lines }) => lines.length === 0)) {
    return either(`(${test.code} ? ${reached.map((value) => program.typed(value)).join(' : ')})`);
  }
  const name = frame.name('chosen');
  const [yes, no] = values.map((value, at) => [
    ...arms[at].lines,
    ...(value ? [`${name} = ${bare(value.code)};`] : []),
  ]);
  frame.emit(`${frame.unit.located(type)} ${name};`, ...ifLines(test.code, yes, no));
  return { ...either(name), stable: true };
}

/** Whether a value is truthy. A number is refused, since its zero is easily taken for null. */
export function truth(frame: Frame, value: Value, node: ts.Node): Value {
  const type = presentType(value.type);
  if (isInteger(type) || type === VOID) {
    fail(node, `${quote(node)} is ${describeType(value.type)}, which has no truthiness in rules.`, 'compare');
  }
  frame.expectAbsence(value);
  if (value.constant) return constant(Boolean(value.constant.data));
  if (type === BOOLEAN)
    return value.type === BOOLEAN ? value : equality(frame, '===', value, constant(true), node);
  if (type !== STRING) return negation(absence(frame, value, node));
  const name = frame.save(value, 'name');
  const isPresent = negation(absence(frame, name, node));
  return shortCircuit(frame, '&&', isPresent, () => equality(frame, '!==', name, constant(''), node), node);
}

/** `&&` or `||` after a boolean. */
export function shortCircuit(
  frame: Frame,
  operator: string,
  left: Value,
  right: () => Value,
  node: ts.Node,
): Value {
  const settled = constant(operator === '||');
  if (left.constant) return left.constant.data === settled.constant?.data ? left : right();
  const rest = frame.branch(right);
  if (rest.lines.length === 0 && rest.result?.type === BOOLEAN) {
    return computed(BOOLEAN, `(${left.code} ${operator} ${frame.program.lower(rest.result, node).code})`);
  }
  const arms = [rest, { lines: [], result: settled }];
  return chooseArm(frame, left, operator === '&&' ? arms : arms.reverse(), node);
}

/** `&&`, `||` or `??`, whose result is one of its operands. */
export function logical(
  frame: Frame,
  operator: string,
  given: Value,
  right: () => Value,
  node: ts.BinaryExpression,
): Value {
  if (operator !== '??' && given.type === BOOLEAN)
    return shortCircuit(frame, operator, truth(frame, given, node.left), right, node);
  const left = frame.save(given, 'left');
  const kept = (): Value => present(frame.program, left, node.left);
  if (operator === '??') return choose(frame, absence(frame, left, node.left), right, kept, node);
  const test = truth(frame, left, node.left);
  if (operator === '||') return choose(frame, test, kept, right, node);
  const falsy = isComposite(presentType(left.type)) ? computed(ABSENT, left.code) : left;
  return choose(frame, test, right, () => falsy, node);
}

/** A parameter's or pattern's value, or its default where that is undefined. */
export function orDefault(frame: Frame, given: Value, initializer: ts.Expression): Value {
  frame.expectAbsence(given);
  if (given.type.kind !== 'optional') return given;
  const value = frame.save(given, 'given');
  const isUndefined = equality(frame, '===', value, constant(undefined), initializer);
  return choose(
    frame,
    isUndefined,
    () => frame.evaluate(initializer),
    () => value,
    initializer,
  );
}

/** The expression before the last `?.` of a chain, unless that is tested already. */
export function untestedLink(frame: Frame, node: ts.Expression): ts.Expression | undefined {
  if (!ts.isOptionalChain(node)) return undefined;
  if (!('questionDotToken' in node && node.questionDotToken)) return untestedLink(frame, node.expression);
  return frame.tested.has(node.expression) ? undefined : node.expression;
}

export function evaluateChain(frame: Frame, chain: ts.Expression, link: ts.Expression): Value {
  const value = frame.save(frame.evaluate(link), 'link');
  const rest = (): Value => {
    frame.tested.set(link, present(frame.program, value, link));
    try {
      const result = frame.evaluate(chain);
      // Whoever writes `rows[y]?.[x]` is ready for either index to miss.
      frame.expectAbsence(result);
      return result;
    } finally {
      frame.tested.delete(link);
    }
  };
  return choose(frame, absence(frame, value, link), () => constant(undefined), rest, chain);
}
