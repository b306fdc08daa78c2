import type { ts } from 'ts-morph';
import { CompileError, fail, quote } from '../compile-error.ts';
import { type Frame, requireType } from '../model/frame.ts';
import { arrayOf, BIGINT, isInMemory, VOID } from '../model/types.ts';
import { computed, reach, type Value } from '../model/value.ts';
import { isEngineFile } from '../source/modules.ts';
import { nodeOfFunction } from '../source/transpile.ts';
import { type FunctionNode, functionName } from '../source/tree.ts';
import { type Invocation, invoke } from './functions.ts';
import { callIntrinsic, engineName } from './intrinsics.ts';
import { copyOf } from './literals.ts';

const ROUNDING = 'Numbers in rules are whole: divide with `div(a, b)`.';
const REMEDIES = new Map<unknown, string>([
  [Math.floor, ROUNDING],
  [Math.ceil, ROUNDING],
  [Math.round, ROUNDING],
  [Math.trunc, ROUNDING],
  [Math.random, 'Give the game `isChance` and `roll`, and use `draw`.'],
  [Date.now, 'Rules have no clock: count turns in the state.'],
  [structuredClone, 'Use `copy(Schema, value)`.'],
]);

export function evaluateCall(frame: Frame, node: ts.CallExpression): Value {
  const callee = frame.evaluate(node.expression).constant?.data;
  const definition = nodeOfFunction(callee);
  const outside = (): never =>
    fail(
      node,
      `${quote(node.expression)} has no form on chain.`,
      REMEDIES.get(callee) ?? "Call the engine's helpers, or functions in the game's own .ts files.",
    );
  if (REMEDIES.has(callee)) outside();
  const args = frame.sequence(node.arguments);
  if (engineName(callee) === 'prove') args[1] = checkedSignals(frame, args, node);
  return callIntrinsic(frame, callee, args, node) ?? callRule(frame, definition ?? outside(), args, node);
}

function checkedSignals({ program }: Frame, [circuit, signals]: Value[], node: ts.CallExpression): Value {
  const name = circuit?.constant?.data;
  if (!signals || (typeof name === 'string' && !program.context.circuits.includes(name))) {
    fail(
      node,
      `The game has no circuit "${name}".`,
      "List it in defineGame's `circuits`, and pass its signals.",
    );
  }
  const list = isInMemory(signals.type) ? signals : copyOf(program, signals, node, false);
  requireType(list, arrayOf(BIGINT), node.arguments[1]);
  return list;
}

function callRule(frame: Frame, definition: FunctionNode, given: readonly Value[], node: ts.Node): Value {
  const { instance, args, value } = blameCaller(node, () => invoke(frame, definition, given, node));
  /** The caller's parameters behind these parameters of the callee. */
  const behind = (parameters: number): number =>
    args.reduce(
      (mask, arg, index) => (parameters & (1 << index) ? mask | reach(arg) | frame.stored() : mask),
      0,
    );
  frame.stored(behind(instance.stores));
  for (const { parameter, type, node: assignment } of instance.changes) {
    // No type contains itself, so a change to the argument's own type is a change to the argument alone.
    const arg = args[parameter];
    frame.noteChange(type.key === arg.type.key ? arg.within : behind(1 << parameter), type, assignment);
  }
  if (value.type === VOID) {
    frame.emit(`${value.code};`);
    return computed(VOID, '');
  }
  const result = { ...value, within: behind(instance.result.within), holds: behind(instance.result.holds) };
  return instance.changes.length > 0 ? frame.save(result, `${functionName(definition)}Result`) : result;
}

/** A game that misuses one of the engine's helpers gets the error at its own line. */
function blameCaller(node: ts.Node, attempt: () => Invocation): Invocation {
  try {
    return attempt();
  } catch (error) {
    const isMisuse =
      error instanceof CompileError &&
      isEngineFile(error.file) &&
      !isEngineFile(node.getSourceFile().fileName);
    if (!isMisuse) throw error;
    return fail(node, `Inside ${quote(node)}: ${error.reason}`, error.remedy);
  }
}
