// The referee's own pipeline, through Yul and its optimiser, takes some twenty times as long as solc's plain one.
// That one reaches only sixteen stack slots, so each function's variables are first moved into a struct.
import solc from 'solc';
import { POSEIDON_LIBRARY } from '../../../src/compiler/poseidon-library.ts';
import type { CompiledReferee } from '../../../src/compiler/referee.ts';

const RULE = /^\/\/ .* in .*\n(function (\w+)\((.*?)\) view.*\n {4}unchecked \{\n)((?: {8}.*\n)*)/gm;
const DECLARATION =
  /(?<=^|^ +|for \(|, )(u?int256|bool|bytes32|[\w[\]]+(?= memory))(?: memory)? (\w+)(?= =|;|,|$)/gm;

function withoutLocals(source: string) {
  return source.replace(RULE, (_, head: string, name: string, parameters: string, body: string) => {
    const [given, own] = [parameters, body].map((text) => [...text.matchAll(DECLARATION)]);
    const all = [...given, ...own];
    if (all.length === 0) return head + body;
    const uses = new RegExp(`(?<![.\\w"])(${all.map(([, , local]) => local).join('|')})\\b(?!:)`, 'g');
    return `struct Of${name} { ${[...new Set(all.map(([, type, local]) => `${type} ${local};`))].join(' ')} }
${head}Of${name} memory $; ${given.map(([, , local]) => `$.${local} = ${local};`).join(' ')}
${body.replace(DECLARATION, '$2').replace(uses, '$$.$1')}`;
  });
}

/** Undefined if an expression is still too deep for the stack. */
export function compileQuickly(source: string): CompiledReferee | undefined {
  const settings = {
    evmVersion: 'cancun',
    outputSelection: { '*': { Rules: ['abi', 'evm.deployedBytecode.object'] } },
  };
  const input = { language: 'Solidity', sources: { rules: { content: withoutLocals(source) } }, settings };
  const { errors = [], contracts } = JSON.parse(solc.compile(JSON.stringify(input)));
  const failures = errors
    .filter(({ severity }) => severity === 'error')
    .map((error) => error.formattedMessage)
    .join('\n');
  if (failures.includes('Stack too deep')) return undefined;
  if (failures) throw new Error(failures);
  const { abi, evm } = contracts.rules.Rules;
  const deployedBytecode = `0x${evm.deployedBytecode.object}` as const;
  return { abi, deployedBytecode, bytecode: '0x', linkReferences: {}, source, libraries: [POSEIDON_LIBRARY] };
}
