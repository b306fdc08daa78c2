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
export { type CompiledContract, compileSolidity } from './solc.ts';
export { TRACE_ADDRESS } from './solidity/trace.ts';
export { translateGame } from './translate.ts';
