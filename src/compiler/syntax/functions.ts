import { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import type { Closure } from '../model/closure.ts';
import { coerce } from '../model/coerce.ts';
import { type Callee, type Caller, Frame } from '../model/frame.ts';
import { AlreadyReported } from '../model/problems.ts';
import type { Instance } from '../model/program.ts';
import { sharingOfParameter } from '../model/sharing.ts';
import { ABSENT, isComposite, NEVER, VOID } from '../model/types.ts';
import { computed, constant, NO_VALUE, type Value } from '../model/value.ts';
import { UNDEFINED } from '../solidity/optional-words.ts';
import { ruleFunction } from '../solidity/rule-function.ts';
import { bare, call, mayRevert } from '../solidity/text.ts';
import { isMark } from '../solidity/trace.ts';
import { isAsyncOrGenerator } from '../source/statement-forms.ts';
import { functionName, parametersOf } from '../source/tree.ts';
import { bindPattern } from './bindings.ts';
import { orDefault } from './choices.ts';
import { type Passed, Passing } from './passing.ts';

/** A function that takes a callback may be called again from that callback, but not without end. */
const MAX_NESTING = 4;

export interface Invocation {
  readonly instance: Instance;
  /** What is passed at run time. */
  readonly args: readonly Value[];
  /** The result. Its sharing still speaks of the function's own parameters. */
  readonly value: Value;
}

interface Signature {
  readonly passing: Passing;
  readonly given: readonly Passed[];
  readonly closure?: Passed;
}

/** Calls a function, which is translated once for each list of argument types. */
export function invoke(caller: Caller, callee: Callee, values: readonly Value[], site: ts.Node): Invocation {
  const { program } = caller;
  const { facts } = program.context;
  const passing = new Passing(program, site);
  const given = parametersOf(callee.node)
    .slice(0, values.length)
    .map(({ name, type }, at) => {
      const label = ts.isIdentifier(name) ? name.text : (type?.getText() ?? 'given');
      return passing.pass(values[at], label, callee.isLibrary && isComposite(values[at].type));
    });
  const closure = callee.closure && passing.pass(constant(callee.closure), '');
  const args = passing.arguments.map(({ value }) => value);
  const origin = `${facts.idOf(callee.node)}${callee.isLibrary ? ` at ${facts.idOf(site)}` : ''}`;
  const key = `${facts.idOf(`${origin} ${callee.isTest} ${closure?.key} ${given.map((passed) => passed.key).join()}`)}`;
  for (const [index, { type, range }] of args.entries()) facts.range(`${key} argument ${index}`, type, range);
  const isEndless = program.active.filter((other) => other.origin === origin).length >= MAX_NESTING;
  if (
    isEndless ||
    program.active.some((other) => other.key === key) ||
    (callee.closure && !callee.closure.scopes)
  ) {
    fail(site, `\`${functionName(callee.node)}\` calls itself, and the EVM's stack is small.`, 'loop');
  }
  if (!program.instances.has(key)) {
    program.active.push({ origin, key });
    program.problems.calls.push(site);
    try {
      program.instances.set(
        key,
        translate(new Frame(caller, callee, key), { passing, given, closure }, site),
      );
    } finally {
      program.problems.calls.pop();
      program.active.pop();
    }
  }
  const instance = program.instances.get(key) as Instance;
  const { result } = instance;
  if (!result) throw new AlreadyReported();
  const passed = args.map(({ code }) => code);
  // An argument that could revert is still evaluated.
  if (result.constant && !passed.some(mayRevert)) return { instance, args, value: result };
  const { type, range, sharing, lookup } = result;
  return {
    instance,
    args,
    value: { type, code: call(instance.declare(), ...passed), range, sharing, lookup },
  };
}

function translate(frame: Frame, signature: Signature, site: ts.Node): Instance {
  const { program, unit, key, facts } = frame;
  const { node } = frame.callee;
  if (isAsyncOrGenerator(node)) {
    fail(node, 'Rules have no async functions or generators.', 'plainFunction');
  }
  const parameters = signature.passing.arguments.map(({ value: { type }, name }, index): Value => {
    const range = facts.range(`${key} argument ${index}`, type);
    return { type, code: frame.name(name), range, stable: true, sharing: sharingOfParameter(index, type) };
  });
  const failuresBefore = program.problems.failures;
  const { lines } = frame.capture(() => {
    const { lines: opening, result: isBound } = frame.branch(() =>
      bindParameters(frame, signature, parameters, site),
    );
    frame.emit(...opening);
    const reachesEnd = isBound && !executeBody(frame, node.body as ts.ConciseBody);
    // A statement with a problem may be one that returns.
    if (reachesEnd && program.problems.failures === failuresBefore) emitEnd(frame);
  });
  const isUnknown = program.problems.failures > failuresBefore && frame.returned.length === 0;
  const result = resultOf(frame, lines);
  const write = (name: string): string[] => ruleFunction(program, name, node, parameters, result.type, lines);
  return {
    result: isUnknown ? undefined : result,
    changes: frame.changes,
    stores: frame.stored(),
    declare: () => unit.declare(key, functionName(node), write, 'rules'),
  };
}

function bindParameters(
  frame: Frame,
  { given, closure }: Signature,
  parameters: readonly Value[],
  site: ts.Node,
): true {
  const captured = (closure?.receive(parameters).constant?.data as Closure | undefined)?.scopes?.[0] ?? [];
  for (const [variable, binding] of captured) frame.bind(variable, binding);
  for (const [index, parameter] of parametersOf(frame.callee.node).entries()) {
    const { name, initializer } = parameter;
    if (parameter.dotDotDotToken)
      fail(parameter, 'A function in rules takes a fixed list of parameters.', 'parameters');
    const arg = given[index]?.receive(parameters);
    if (!arg && !initializer && !parameter.questionToken)
      fail(site, `\`${name.getText()}\` would be undefined.`, 'argument');
    const value = arg ?? constant(undefined);
    if (initializer) {
      const chosen = orDefault(frame, value, initializer);
      bindPattern(frame, name, chosen, false, chosen === value);
    } else {
      // Code that reads it may be in a branch that this call never takes, so it is no constant to complain of.
      const isUndefined = value.constant && value.type === ABSENT;
      bindPattern(frame, name, isUndefined ? computed(ABSENT, `${UNDEFINED}`) : value, false, !isUndefined);
    }
  }
  return true;
}

function executeBody(frame: Frame, body: ts.ConciseBody): boolean {
  if (ts.isBlock(body)) return frame.execute(body);
  frame.mark(body);
  frame.guarded(() => executeReturn(frame, body, body));
  return true;
}

export function executeReturn(frame: Frame, expression: ts.Expression | undefined, node: ts.Node): true {
  if (frame.callee.isTest)
    emitReturn(frame, expression ? frame.condition(expression) : constant(false), node);
  else emitReturn(frame, expression ? frame.evaluate(expression) : NO_VALUE, expression ?? node);
  return true;
}

function emitReturn(frame: Frame, given: Value, node: ts.Node): void {
  const { program, facts, key } = frame;
  const type = facts.type(`${key} result`, given.type === VOID ? VOID : program.typeKept(given, node));
  // Only a caller that is ready for this function to give undefined is ready for what it returns to be so.
  if (facts.holds(`${key} may miss`)) frame.expectAbsence(given);
  const value =
    type === VOID && given.type === VOID
      ? given
      : coerce(
          program,
          given.type === VOID ? constant(undefined) : { ...given, lookup: undefined },
          type,
          node,
        );
  frame.returned.push(value);
  frame.record(`${key} result`, value);
  frame.emit(value.type === VOID ? 'return;' : `return ${bare(value.code)};`);
}

/** A function that ends without a `return` gives undefined. That reverts, unless a caller is ready for it. */
function emitEnd(frame: Frame): void {
  const { facts, key, callee } = frame;
  const type = facts.type(`${key} result`);
  const isExpected = callee.isTest || type.kind === 'optional' || facts.holds(`${key} may miss`);
  if (!callee.isTest && (type === NEVER || type === VOID)) facts.type(`${key} result`, VOID);
  else if (isExpected) executeReturn(frame, undefined, callee.node);
  else frame.emit('revert Thrown();');
}

function resultOf({ facts, key, returned }: Frame, lines: readonly string[]): Value {
  if (returned[0]?.constant && lines.filter((line) => !isMark(line)).length === 1) return returned[0];
  const type = facts.type(`${key} result`);
  return {
    ...computed(type, '', facts.range(`${key} result`, type)),
    sharing: facts.set(`${key} result`),
    lookup: `${key} may miss`,
  };
}
