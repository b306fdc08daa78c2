import { relative } from 'node:path';
import type { Program } from '../model/program.ts';
import { NEVER, type Type, VOID } from '../model/types.ts';
import type { Value } from '../model/value.ts';
import { type FunctionNode, functionName } from '../source/tree.ts';
import { call, uncheckedFunction } from './text.ts';
import { tracedCall } from './trace.ts';

/** The Solidity of a translated function. In a traced referee, a second function marks its start and its end. */
export function ruleFunction(
  program: Program,
  name: string,
  node: FunctionNode,
  parameters: readonly Value[],
  result: Type,
  lines: readonly string[],
): string[] {
  const { unit } = program;
  const { fileName } = node.getSourceFile();
  const hasValue = result !== VOID && result !== NEVER;
  const declared = parameters.map(({ type, code }) => `${unit.located(type)} ${code}`).join(', ');
  const rest = (named = ''): string =>
    `(${declared}) view${hasValue ? ` returns (${unit.located(result)}${named})` : ''}`;
  if (!program.context.places) {
    return [
      `// ${functionName(node)} in ${relative(`${fileName}/../..`, fileName)}`,
      ...uncheckedFunction(name + rest(), lines),
    ];
  }
  const inner = `${hasValue ? '$result = ' : ''}${call(`${name}$`, ...parameters.map(({ code }) => code))};`;
  return [
    ...uncheckedFunction(name + rest(' $result'), tracedCall(program, inner)),
    ...uncheckedFunction(`${name}$${rest()}`, lines),
  ];
}
