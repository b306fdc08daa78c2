import { relative } from 'node:path';
import { ts } from 'ts-morph';
import { fail } from '../compile-error.ts';
import { type Caller, Frame, requireType } from '../model/frame.ts';
import type { Instance } from '../model/program.ts';
import { isInMemory, VOID } from '../model/types.ts';
import { computed, type Value } from '../model/value.ts';
import { bare, call, uncheckedFunction } from '../solidity/text.ts';
import { type FunctionNode, functionName } from '../source/tree.ts';
import { bindPattern } from './bindings.ts';

/** Parameters are tracked as the bits of a 32-bit number. */
const MAX_PARAMETERS = 30;

export interface Invocation {
  readonly instance: Instance;
  /** The arguments that the function has parameters for. */
  readonly args: readonly Value[];
  /** The result, without what it may share with the arguments. */
  readonly value: Value;
}

/** Functions, schemas and objects that hold them are built into the function instead of being passed. */
function isBuiltIn({ type, constant }: Value): boolean {
  if (!constant) return false;
  const holdsStatic =
    type.kind === 'struct' && [...type.fields.values()].some(({ kind }) => kind === 'static');
  return type.kind === 'static' || holdsStatic;
}

/** Calls a function, which is translated once for each list of argument types. */
export function invoke(
  caller: Caller,
  node: FunctionNode,
  given: readonly Value[],
  site: ts.Node,
): Invocation {
  const { program } = caller;
  const { facts } = program.context;
  const args = given
    .slice(0, node.parameters.length)
    .map((arg) => (isBuiltIn(arg) ? arg : program.lower(arg, site)));
  const types = args.map((arg) => (isBuiltIn(arg) ? `#${facts.idOf(arg.constant?.data)}` : arg.type.key));
  const key = `${facts.idOf(node)}(${types.join()})`;
  for (const [index, { type, range }] of args.entries()) facts.range(`${key} argument ${index}`, type, range);
  const builtIn = `${facts.idOf(node)}(${types.filter((type) => type.startsWith('#')).join()})`;
  if (program.active.has(builtIn)) {
    fail(site, `\`${functionName(node)}\` calls itself, and the EVM's stack is small.`, 'Use a loop.');
  }
  program.active.add(builtIn);
  const instance =
    program.instances.get(key) ??
    translate(
      new Frame(
        caller,
        node,
        key,
        args.map(({ type }) => type),
      ),
      args,
      site,
    );
  program.instances.set(key, instance);
  program.active.delete(builtIn);
  const passed = args.filter((arg) => !isBuiltIn(arg)).map(({ code }) => code);
  // An argument that could revert is still evaluated.
  if (instance.result.constant && !passed.some((code) => /[([]/.test(code))) {
    return { instance, args, value: instance.result };
  }
  const { type, range } = instance.result;
  return { instance, args, value: computed(type, call(instance.declare(), ...passed), range) };
}

function translate(frame: Frame, args: readonly Value[], site: ts.Node): Instance {
  const { node, unit, key, facts } = frame;
  if (node.asteriskToken || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Async) {
    fail(node, 'Rules have no async functions or generators.', 'Use a plain function.');
  }
  const parameters: string[] = [];
  const { lines, result: hasEnded } = frame.capture(() => {
    for (const [index, parameter] of node.parameters.entries()) {
      parameters.push(...bindParameter(frame, parameter, index, args[index], site));
    }
    const body = node.body as ts.ConciseBody;
    if (ts.isBlock(body)) return frame.execute(body);
    emitReturn(frame, body, body);
    return true;
  });
  const [first = computed(VOID, '')] = frame.returned;
  const { type } = first;
  if (!hasEnded && type !== VOID) lines.push('revert Thrown();');
  const varies = !first.constant || lines.length > 1;
  const result = {
    ...(varies ? computed(type, '', facts.range(`${key} result`, type)) : first),
    within: facts.mask(`${key} result within`),
    holds: facts.mask(`${key} result holds`),
  };
  const write = (name: string): string[] => {
    const { fileName } = node.getSourceFile();
    const returns = type === VOID ? '' : ` returns (${unit.located(type)})`;
    return [
      `// ${functionName(node)} in ${relative(`${fileName}/../..`, fileName)}`,
      ...uncheckedFunction(`${name}(${parameters.join(', ')}) view${returns}`, lines),
    ];
  };
  return {
    result,
    changes: frame.changes,
    stores: frame.stored(),
    declare: () => unit.declare(key, functionName(node), write, 'rules'),
  };
}

/** Returns the Solidity parameter, if the argument needs one. */
function bindParameter(
  frame: Frame,
  parameter: ts.ParameterDeclaration,
  index: number,
  arg: Value | undefined,
  site: ts.Node,
): string[] {
  const { name, initializer } = parameter;
  if (parameter.dotDotDotToken || index >= MAX_PARAMETERS) {
    fail(parameter, `A function in rules takes a fixed list of at most ${MAX_PARAMETERS}.`, 'Pass an array.');
  }
  if (!arg || (arg.constant && arg.constant.data === undefined)) {
    if (!initializer)
      fail(site, `\`${name.getText()}\` would be undefined.`, 'Pass it, or give it a default.');
    bindPattern(frame, name, frame.evaluate(initializer), false);
    return [];
  }
  if (isBuiltIn(arg)) {
    bindPattern(frame, name, arg, false);
    return [];
  }
  const { type } = arg;
  const code = frame.name(ts.isIdentifier(name) ? name.text : (parameter.type?.getText() ?? 'given'));
  const own = isInMemory(type) ? 1 << index : 0;
  const range = frame.facts.range(`${frame.key} argument ${index}`, type);
  bindPattern(frame, name, { type, code, range, stable: true, within: own, holds: own }, false, true);
  return [`${frame.unit.located(type)} ${code}`];
}

export function emitReturn(frame: Frame, expression: ts.Expression | undefined, node: ts.Node): void {
  const given = expression ? frame.evaluate(expression) : computed(VOID, '');
  const value = given.type === VOID ? given : frame.program.lower(given, node);
  frame.returned.push(value);
  requireType(value, frame.returned[0].type, expression ?? node);
  frame.record(`${frame.key} result`, value);
  frame.emit(value.type === VOID ? 'return;' : `return ${bare(value.code)};`);
}
