/// <reference path="./libraries.d.ts" />
import { type WitnessCalculator, WitnessCalculatorBuilder } from 'circom_runtime';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import { decodeGates, gateSolver, witnessFile } from './gates/gate-file.ts';

/** From a circuit's inputs to the value of every wire, as a witness file of snarkjs. */
export type WireCalculator = (inputs: Witness) => Promise<Uint8Array>;

const BINDING = 'binding';
const FAILED_ASSERTION = 4;

/** A circuit's public inputs, in order, given the names that its game lists. */
export function publicInputs(names: readonly string[]): string[] {
  return [BINDING, ...names];
}

/** All of a circuit's inputs by name: the bound claim's signals, and the witness. */
export function circuitInputs(
  names: readonly string[],
  { circuit, signals }: Claim,
  witness: Witness,
): Witness {
  const expected = publicInputs(names);
  if (signals.length !== expected.length) {
    throw new RangeError(
      `The circuit ${circuit} takes ${expected.join(', ')}, not ${signals.length} signals.`,
    );
  }
  return { ...witness, ...Object.fromEntries(expected.map((name, index) => [name, signals[index]])) };
}

async function instantiate(module: WebAssembly.Module): Promise<WitnessCalculator> {
  // The library's own imports write to the console, where a circuit's log() would show secrets.
  const ignore = (): void => {};
  const runtime = {
    exceptionHandler(code: number): never {
      throw new Error(code === FAILED_ASSERTION ? 'A constraint fails.' : `circom reports error ${code}.`);
    },
    printErrorMessage: ignore,
    writeBufferMessage: ignore,
    showSharedRWMemory: ignore,
    printDebug: ignore,
  };
  return WitnessCalculatorBuilder(await WebAssembly.instantiate(module, { runtime }));
}

/** Compiles circom's witness calculator once, and keeps its instance. */
async function loadCircomCalculator(wasm: Uint8Array): Promise<WireCalculator> {
  const module = await WebAssembly.compile(wasm as BufferSource);
  let free = Promise.resolve(await instantiate(module));
  return (inputs: Witness): Promise<Uint8Array> => {
    const turn = free;
    const wires = turn.then((calculator) => calculator.calculateWTNSBin(inputs));
    // Calls take turns at the one instance, and a failure leaves that instance halfway through.
    free = wires.then(
      () => turn,
      () => instantiate(module),
    );
    return wires;
  };
}

const JSON_START = '{'.charCodeAt(0);

/** Loads a `.wires` file: a private rule's gates as JSON, or the WebAssembly that circom makes. */
export async function loadWireCalculator(file: Uint8Array): Promise<WireCalculator> {
  if (file[0] !== JSON_START) return loadCircomCalculator(file);
  const solve = gateSolver(decodeGates(file));
  return async (inputs) => witnessFile(solve(inputs));
}
