// `countersign/prover/node`: compiling circuits, keeping their keys, and proving in Node.
export { packCircuits } from './circuit-pack.ts';
export { compileCircuits, compileGameCircuits, type GameCircuit } from './compile-circuits.ts';
export { fingerprint, keyFile, keyRecordFile, readKeyRecord } from './key-record.ts';
export { loadProver } from './node-prover.ts';
export { bindClaim, isDevelopmentKey, type ProofVerifier, type Prover } from './prover.ts';
export { circuitInputs, loadWireCalculator, type WireCalculator } from './wire-calculator.ts';
