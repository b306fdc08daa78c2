import { createRequire } from 'node:module';
import type { Abi, Hex } from 'viem';
import { cached } from '../build-cache.ts';
import { ownSolc, type Solc } from './solc-thread.ts';

/** Byte ranges of the bytecode that await a library's address, by file and then by library. */
export type LinkReferences = Record<string, Record<string, { start: number; length: number }[]>>;

export interface CompiledContract {
  abi: Abi;
  bytecode: Hex;
  deployedBytecode: Hex;
  linkReferences: LinkReferences;
}

export interface SolidityOptions {
  /** How often the optimiser expects the code to run: more is cheaper to call and larger. Default 10,000. */
  runs?: number;
  /** Compiles through Yul, which is slower but gives cheaper code and deeper stacks. Default true. */
  viaIR?: boolean;
}

interface SolcContract {
  abi: Abi;
  evm: { bytecode: { object: string; linkReferences: LinkReferences }; deployedBytecode: { object: string } };
}

interface SolcOutput {
  errors?: { severity: 'error' | 'warning' | 'info'; formattedMessage: string }[];
  contracts?: Record<string, Record<string, SolcContract>>;
}

const require = createRequire(import.meta.url);
const OUTPUTS = ['abi', 'evm.bytecode.object', 'evm.bytecode.linkReferences', 'evm.deployedBytecode.object'];

let solc: Solc = ownSolc;
let hasRun = false;

/** Has solc compile this to no purpose, unless it has run already. After that it takes half the time. */
export async function warmUpSolc(source: string): Promise<void> {
  if (!hasRun) await solc(inputOf({ 'Warm.sol': source }));
}

/** Sends this process's compiling to a solc that is warm. */
export function borrowSolc(other: Solc): void {
  solc = other;
}

/**
 * Compiles Solidity files, given as text by the names that they import each other with, and returns every
 * contract by its name. The same sources give the same bytes on any machine, and are compiled only once.
 */
export async function compileSolidity(
  sources: Record<string, string>,
  options?: SolidityOptions,
): Promise<Record<string, CompiledContract>> {
  const input = inputOf(sources, options);
  const { version } = require('solc/package.json') as { version: string };
  return contractsByName(await cached('solc', version + input, () => compile(input)));
}

function inputOf(
  sources: Record<string, string>,
  { runs = 10_000, viaIR = true }: SolidityOptions = {},
): string {
  const files = Object.keys(sources).sort();
  return JSON.stringify({
    language: 'Solidity',
    sources: Object.fromEntries(files.map((file) => [file, { content: sources[file] }])),
    settings: {
      evmVersion: 'cancun',
      viaIR,
      optimizer: { enabled: true, runs },
      // Clients compare deployed code with their own build, which a comment or a path must not change.
      metadata: { appendCBOR: false, bytecodeHash: 'none' },
      outputSelection: { '*': { '*': OUTPUTS } },
    },
  });
}

async function compile(input: string): Promise<SolcOutput> {
  hasRun = true;
  const { errors = [], contracts } = JSON.parse(await solc(input)) as SolcOutput;
  const failures = errors.filter(({ severity }) => severity === 'error');
  if (failures.length > 0) {
    const messages = failures.map(({ formattedMessage }) => formattedMessage.trimEnd());
    throw new Error(`The Solidity does not compile.\n\n${messages.join('\n\n')}`);
  }
  return { contracts };
}

function contractsByName({ contracts = {} }: SolcOutput): Record<string, CompiledContract> {
  const byName = new Map<string, CompiledContract>();
  for (const [file, inFile] of Object.entries(contracts)) {
    for (const [name, { abi, evm }] of Object.entries(inFile)) {
      if (byName.has(name)) throw new Error(`${file} declares a second contract named ${name}. Rename one.`);
      byName.set(name, {
        abi,
        bytecode: `0x${evm.bytecode.object}`,
        deployedBytecode: `0x${evm.deployedBytecode.object}`,
        linkReferences: evm.bytecode.linkReferences,
      });
    }
  }
  return Object.fromEntries(byName);
}
