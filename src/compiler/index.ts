// `countersign/compiler`: rules to Solidity, and Solidity to bytecode. Node only.

export { compilePrivateRules, type LineCost } from './circuit/compile.ts';
export { CompileError, type Problem } from './compile-error.ts';
export {
  type CompiledReferee,
  compileReferee,
  compileRules,
  compileTraced,
  type TracedContract,
} from './referee.ts';
export { borrowSolc, type CompiledContract, compileSolidity, warmUpSolc } from './solc.ts';
export { ownSolc, type Solc } from './solc-thread.ts';
export { TRACE_ADDRESS } from './solidity/trace.ts';
export { translateGame } from './translate.ts';
