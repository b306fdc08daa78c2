import { CompileError } from './compile-error.ts';
import { type Library, POSEIDON_LIBRARY } from './poseidon-library.ts';
import { type CompiledContract, compileSolidity } from './solc.ts';
import { lastPlace } from './solidity/trace.ts';
import { translateGame } from './translate.ts';

export interface CompiledReferee extends CompiledContract {
  readonly source: string;
  readonly libraries: readonly Library[];
}

/** EIP-170. */
const MAX_CODE_BYTES = 24_576;
/** The optimiser's settings for cheap calls, and for small code. */
const FAST = 10_000;
const SMALL = 1;

/** Compiles the game that `rulesFile` exports, with the engine's steps, into its IReferee. */
export async function compileReferee(rulesFile: string): Promise<CompiledReferee> {
  const { referee, usesPoseidon } = translateGame(rulesFile);
  let size = 0;
  for (const runs of [FAST, SMALL]) {
    const compiled = await compileContract('Referee', referee, usesPoseidon, runs);
    size = compiled.deployedBytecode.length / 2 - 1;
    if (size <= MAX_CODE_BYTES) return compiled;
  }
  const reason = `The referee has ${size} bytes of code, and the EVM allows ${MAX_CODE_BYTES}.`;
  throw new CompileError({ file: rulesFile, reason, remedy: 'shrink' });
}

/** Compiles a contract of the game's own functions, below the engine's chance and seals, to test them. */
export async function compileRules(rulesFile: string): Promise<CompiledReferee> {
  const { rules, usesPoseidon } = translateGame(rulesFile);
  return compileContract('Rules', rules, usesPoseidon, FAST);
}

export interface TracedContract extends CompiledReferee {
  /** Where a run that gave these marks stopped, as a file and line; undefined if outside the game's functions. */
  placeOf(marks: readonly number[]): string | undefined;
}

/** Compiles a twin of either contract, which calls `TRACE_ADDRESS` with a mark at each line that it reaches. */
export async function compileTraced(rulesFile: string, name: 'Referee' | 'Rules'): Promise<TracedContract> {
  const { referee, rules, usesPoseidon, places } = translateGame(rulesFile, { traced: true });
  const compiled = await compileContract(name, name === 'Rules' ? rules : referee, usesPoseidon, SMALL);
  return { ...compiled, placeOf: (marks) => lastPlace(marks, places) };
}

async function compileContract(
  name: string,
  source: string,
  usesPoseidon: boolean,
  runs: number,
): Promise<CompiledReferee> {
  const contracts = await compileSolidity({ [`${name}.sol`]: source }, { runs });
  return { ...contracts[name], source, libraries: usesPoseidon ? [POSEIDON_LIBRARY] : [] };
}
