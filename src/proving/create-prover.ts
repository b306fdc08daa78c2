import { equalBytes } from '@noble/curves/utils.js';
import type { Circuits } from '../game.ts';
import type { Witness } from '../secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import type { Curve } from './curve.ts';
import { proveWires } from './groth16.ts';
import type { Prover } from './prover.ts';
import { type ProvingKey, readProvingKey } from './proving-key.ts';
import type { TaskQueue } from './task-queue.ts';
import { createVerifier, type VerifyingKeys } from './verifier.ts';
import { circuitInputs, loadWireCalculator, type WireCalculator } from './wire-calculator.ts';

export interface ProverParts {
  readonly curve: Curve;
  readonly queue: TaskQueue;
  readonly circuits: Circuits;
  readonly keys: VerifyingKeys;
  /** Reads a built file, such as `move.zkey`. */
  read(file: string): Promise<Uint8Array>;
}

interface LoadedCircuit {
  readonly key: ProvingKey;
  readonly calculate: WireCalculator;
}

export interface WarmableProver extends Prover {
  /** Gets the arithmetic optimised before the first proof, by work that yields to any wanted one. */
  warmUp(): Promise<void>;
}

async function loadCircuit({ curve, keys, read }: ProverParts, name: string): Promise<LoadedCircuit> {
  const [zkey, calculate] = await Promise.all([
    read(`${name}.zkey`),
    read(`${name}.wasm`).then(loadWireCalculator),
  ]);
  const key = readProvingKey(curve, zkey);
  if (!equalBytes(key.verifyingKey, keys[name])) {
    throw new Error(
      `The proving key of ${name} is not for this build's verifying key; reload the page, or build the game again.`,
    );
  }
  return { key, calculate };
}

/** Loads a game's circuits, on whatever platform `parts` come from. */
export async function createProver(parts: ProverParts): Promise<WarmableProver> {
  const { curve, queue, circuits, keys } = parts;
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
      const wires = await circuit.calculate(inputs).catch((cause: Error) => {
        const problem = cause.message.replace(/^Error: /, '').trim();
        throw new Error(`The witness does not fit the circuit ${claim.circuit}: ${problem}`, { cause });
      });
      return proveWires(curve, circuit.key, wires, queue(signal));
    },
    async warmUp(): Promise<void> {
      for (const [, { key }] of entries.slice(0, 1)) {
        // Any bytes will do for wires, since the proof is thrown away.
        const wires = key.basesA.slice(0, key.basesA.length / 2);
        await proveWires(curve, key, wires, queue(new AbortController().signal));
      }
    },
  };
}
