// `countersign/compiler`: rules to Solidity, and Solidity to bytecode. Node only.
export { CompileError } from './compile-error.ts';
export { type CompiledReferee, compileReferee, compileRules } from './referee.ts';
export { type CompiledContract, compileSolidity } from './solc.ts';
export { translateGame } from './translate.ts';
