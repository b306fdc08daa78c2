import { equalBytes } from '@noble/curves/utils.js';
import type { Circuits } from '../parts/game.ts';
import type { Witness } from '../parts/secrets.ts';
import type { Claim } from '../subset/verdict.ts';
import type { Curve } from './curve-types.ts';
import { proveWitness, verifyingKeyOf } from './groth16.ts';
import type { Prover } from './prover.ts';
import { sectionViews } from './sections.ts';
import { Ceremony } from './table-keys/ceremony.ts';
import { deltasOf, type KeyChain, type KeyNames } from './table-keys/key-chain.ts';
import { createVerifier, keysNamed, type VerifyingKeys } from './verifier.ts';
import { circuitInputs, loadWireCalculator, type WireCalculator } from './wire-calculator.ts';

export interface ProverParts {
  /** The shared curve, which is built again if a thread has failed. */
  curve(): Promise<Curve>;
  readonly circuits: Circuits;
  readonly keys: VerifyingKeys;
  /** Reads a built file, such as `move.zkey`. */
  read(file: string): Promise<Uint8Array>;
}

interface LoadedCircuit {
  /** None once a table's game is finished. */
  readonly zkey?: Uint8Array;
  readonly calculate: WireCalculator;
}

/** The build's circuits, in the game's order. */
interface Build extends ProverParts {
  readonly loaded: readonly Required<LoadedCircuit>[];
  readonly ceremony: Ceremony;
}

function wrongFile(file: string, cause?: unknown): Error {
  return new Error(
    `${file} is not the proving file of this build; reload the page, or build the game again.`,
    {
      cause,
    },
  );
}

/** snarkjs reads a verifying key from a file that is cut short, too. */
async function verifyingKeyOfWhole(zkey: Uint8Array): Promise<Uint8Array> {
  sectionViews(zkey, 'zkey');
  return verifyingKeyOf(zkey);
}

async function loadCircuit({ keys, read }: ProverParts, name: string): Promise<Required<LoadedCircuit>> {
  const [keyFile, codeFile] = [`${name}.zkey`, `${name}.wires`];
  const [zkey, code] = await Promise.all([read(keyFile), read(codeFile)]);
  // The libraries' own errors quote the bytes that they could not read.
  const [verifyingKey, calculate] = await Promise.all([
    verifyingKeyOfWhole(zkey).catch((cause) => Promise.reject(wrongFile(keyFile, cause))),
    loadWireCalculator(code).catch((cause) => Promise.reject(wrongFile(codeFile, cause))),
  ]);
  if (!equalBytes(verifyingKey, keys[name])) throw wrongFile(keyFile);
  return { zkey, calculate };
}

async function tableProver(build: Build, names: KeyNames, chain?: KeyChain): Promise<Prover> {
  const keys = keysNamed(build.keys, names);
  if (chain && `${deltasOf(chain)}` !== `${names.deltas}`.toLowerCase())
    throw new Error("This table's proving keys are not those that its terms name.");
  const zkeys = chain && (await build.ceremony.provingKeys(chain));
  const loaded = build.loaded.map(({ calculate }, index) => ({ calculate, zkey: zkeys?.[index] }));
  return proverOf(build, keys, loaded);
}

/** Loads a game's circuits, on whatever platform `parts` come from. */
export async function createProver(parts: ProverParts): Promise<Required<Prover>> {
  // snarkjs reads keys on the shared curve, and would start one of its own if it found none.
  const curve = await parts.curve();
  const loaded = await Promise.all(Object.keys(parts.circuits).map((name) => loadCircuit(parts, name)));
  const zkeys = loaded.map(({ zkey }) => zkey);
  return proverOf({ ...parts, loaded, ceremony: new Ceremony(curve, zkeys) }, parts.keys, loaded);
}

async function proverOf(
  build: Build,
  keys: VerifyingKeys,
  loaded: readonly LoadedCircuit[],
): Promise<Required<Prover>> {
  const { circuits, ceremony } = build;
  return {
    ...(await createVerifier(keys, await build.curve())),
    ceremony,
    withKeys: (names: KeyNames, chain?: KeyChain): Promise<Prover> => tableProver(build, names, chain),
    async prove(claim: Claim, witness: Witness, signal?: AbortSignal): Promise<Uint8Array> {
      const circuit = loaded[Object.keys(circuits).indexOf(claim.circuit)];
      if (!circuit)
        throw new RangeError(`There is no circuit "${claim.circuit}"; list it in the game's circuits.`);
      if (!circuit.zkey) throw new Error('This game is finished, and has kept only its verifying keys.');
      signal?.throwIfAborted();
      const inputs = circuitInputs(circuits[claim.circuit], claim, witness);
      const wtns = await circuit.calculate(inputs).catch((cause: Error) => {
        const problem = cause.message.replace(/^Error: /, '').trim();
        throw new Error(`The witness does not fit the circuit ${claim.circuit}: ${problem}`, { cause });
      });
      return proveWitness(await build.curve(), circuit.zkey, wtns, signal);
    },
  };
}
