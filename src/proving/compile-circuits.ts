import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Circuits } from '../parts/game.ts';
import { type CompiledCircuit, compileCircuit } from './circom.ts';
import { verifyingKeyOf } from './groth16.ts';
import { fingerprint, keyFile, readKeyRecord } from './key-record.ts';
import { nodeCurve } from './node-threads.ts';
import { publicInputs } from './wire-calculator.ts';

export interface BuiltCircuit {
  readonly constraints: number;
  /** In the adjudicator's layout. */
  readonly verifyingKey: Uint8Array;
}

/** Compiles one of a game's circuits, and checks that it takes the signals that the rules give. */
export async function compileGameCircuit(
  gameFolder: string,
  circuits: Circuits,
  name: string,
): Promise<CompiledCircuit> {
  const file = join(gameFolder, 'circuits', `${name}.circom`);
  if (!existsSync(file)) throw new Error(`The rules name the circuit ${name}; write it in ${file}.`);
  const compiled = await compileCircuit(file);
  const [found, expected] = [compiled.signals, publicInputs(circuits[name])].map((names) => names.join(', '));
  if (found !== expected) {
    throw new Error(
      `${file} has the public signals [${found}], but the rules give [${expected}]; declare those as inputs, in that order, and no outputs.`,
    );
  }
  return compiled;
}

async function readKey(gameFolder: string, name: string, { r1cs }: CompiledCircuit): Promise<Uint8Array> {
  const file = keyFile(gameFolder, name);
  const recorded = (await readKeyRecord(gameFolder)).circuits[name];
  const remedy = `run "countersign ceremony ${gameFolder} --ptau FILE"`;
  if (!recorded || !existsSync(file)) throw new Error(`The circuit ${name} has no key; ${remedy}.`);
  if (recorded.r1cs !== fingerprint(r1cs)) {
    throw new Error(`The circuit ${name} has changed since its key was made; ${remedy}.`);
  }
  const zkey = await readFile(file);
  if (recorded.zkey !== fingerprint(zkey)) {
    throw new Error(`${file} is not the key that the ceremony made; restore it, or ${remedy}.`);
  }
  return zkey;
}

/** Writes each circuit's `.wasm`, `.zkey` and `.vkey`. Throws if a key is not for its circuit. */
export async function compileCircuits(
  gameFolder: string,
  circuits: Circuits,
  outFolder: string,
): Promise<Record<string, BuiltCircuit>> {
  async function build(name: string): Promise<[string, BuiltCircuit]> {
    const compiled = await compileGameCircuit(gameFolder, circuits, name);
    const zkey = await readKey(gameFolder, name, compiled);
    await nodeCurve();
    const verifyingKey = await verifyingKeyOf(new Uint8Array(zkey));
    for (const [extension, bytes] of Object.entries({ wasm: compiled.wasm, zkey, vkey: verifyingKey })) {
      await writeFile(join(outFolder, `${name}.${extension}`), bytes);
    }
    return [name, { constraints: compiled.constraints, verifyingKey }];
  }
  await mkdir(outFolder, { recursive: true });
  return Object.fromEntries(await Promise.all(Object.keys(circuits).map(build)));
}
