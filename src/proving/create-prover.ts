import { equalBytes } from '@noble/curves/utils.js';
import type { Circuits } from '../parts/game.ts';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import type { Curve } from './curve-types.ts';
import { proveWitness, verifyingKeyOf } from './groth16.ts';
import type { Prover } from './prover.ts';
import { createVerifier, type VerifyingKeys } from './verifier.ts';
import { circuitInputs, loadWireCalculator, type WireCalculator } from './wire-calculator.ts';

export interface ProverParts {
  readonly curve: Curve;
  readonly circuits: Circuits;
  readonly keys: VerifyingKeys;
  /** Reads a built file, such as `move.zkey`. */
  read(file: string): Promise<Uint8Array>;
}

interface LoadedCircuit {
  readonly zkey: Uint8Array;
  readonly calculate: WireCalculator;
}

async function loadCircuit({ keys, read }: ProverParts, name: string): Promise<LoadedCircuit> {
  const [zkey, calculate] = await Promise.all([
    read(`${name}.zkey`),
    read(`${name}.wasm`).then(loadWireCalculator),
  ]);
  if (!equalBytes(await verifyingKeyOf(zkey), keys[name])) {
    throw new Error(
      `The proving key of ${name} is not for this build's verifying key; reload the page, or build the game again.`,
    );
  }
  return { zkey, calculate };
}

/** Loads a game's circuits, on whatever platform `parts` come from. */
export async function createProver(parts: ProverParts): Promise<Prover> {
  const { curve, circuits, keys } = parts;
  const [verifier, ...entries] = await Promise.all([
    createVerifier(keys, curve),
    ...Object.keys(circuits).map(async (name) => [name, await loadCircuit(parts, name)] as const),
  ]);
  const loaded = new Map(entries);
  return {
    ...verifier,
    async prove(claim: Claim, witness: Witness, signal?: AbortSignal): Promise<Uint8Array> {
      const circuit = loaded.get(claim.circuit);
      if (!circuit)
        throw new RangeError(`There is no circuit "${claim.circuit}"; list it in the game's circuits.`);
      signal?.throwIfAborted();
      const inputs = circuitInputs(circuits[claim.circuit], claim, witness);
      const wtns = await circuit.calculate(inputs).catch((cause: Error) => {
        const problem = cause.message.replace(/^Error: /, '').trim();
        throw new Error(`The witness does not fit the circuit ${claim.circuit}: ${problem}`, { cause });
      });
      return proveWitness(circuit.zkey, wtns, signal);
    },
  };
}
