import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { LineCost } from '../compiler/index.ts';
import type { Game } from '../parts/game.ts';
import { type CompiledCircuit, compileCircuit } from './circom.ts';
import { developmentKey } from './development-key.ts';
import { constraintFile, constraintSystem } from './gates/constraint-file.ts';
import { encodeGates } from './gates/gate-file.ts';
import { verifyingKeyOf } from './groth16.ts';
import { fingerprint, keyFile, readKeyRecord } from './key-record.ts';
import { nodeCurve } from './node-threads.ts';
import { publicInputs } from './wire-calculator.ts';

export interface GameCircuit extends CompiledCircuit {
  /** Of a private rule, by line. */
  readonly costs?: readonly LineCost[];
}

export interface BuiltCircuit extends Pick<GameCircuit, 'constraints' | 'costs'> {
  /** In the adjudicator's layout. */
  readonly verifyingKey: Uint8Array;
}

type CircuitsOf = Pick<Game, 'circuits' | 'hiding'>;

/** Compiles a hand-written circuit, and checks that it takes the signals that the rules give. */
async function compileWritten(
  gameFolder: string,
  name: string,
  signals: readonly string[],
): Promise<GameCircuit> {
  const file = join(gameFolder, 'circuits', `${name}.circom`);
  if (!existsSync(file)) throw new Error(`The rules name the circuit ${name}; write it in ${file}.`);
  const compiled = await compileCircuit(file);
  const [found, expected] = [compiled.signals, publicInputs(signals)].map((names) => names.join(', '));
  if (found !== expected) {
    throw new Error(
      `${file} has the public signals [${found}], but the rules give [${expected}]; declare those as inputs, in that order, and no outputs.`,
    );
  }
  return compiled;
}

/** A game's circuits by name, from its private rules or its circom files. */
export async function compileGameCircuits(
  gameFolder: string,
  { circuits, hiding }: CircuitsOf,
): Promise<Record<string, GameCircuit>> {
  const made =
    hiding && (await import('../compiler/index.ts')).compilePrivateRules(join(gameFolder, 'rules.ts'));
  async function compile([name, names]: [string, readonly string[]]): Promise<[string, GameCircuit]> {
    if (!made) return [name, await compileWritten(gameFolder, name, names)];
    const { gates, costs } = made[name];
    const [system, signals] = [constraintSystem(gates), publicInputs(names)];
    const r1cs = constraintFile(system, signals.length);
    return [
      name,
      { r1cs, calculator: encodeGates(gates), constraints: system.constraints.length, signals, costs },
    ];
  }
  return Object.fromEntries(await Promise.all(Object.entries(circuits).map(compile)));
}

/** The key from the ceremony, if there has been one since the circuit last changed. */
async function ceremonyKey(
  gameFolder: string,
  name: string,
  r1cs: Uint8Array,
): Promise<Uint8Array | undefined> {
  const file = keyFile(gameFolder, name);
  const recorded = (await readKeyRecord(gameFolder)).circuits[name];
  if (recorded?.r1cs !== fingerprint(r1cs) || !existsSync(file)) return undefined;
  const zkey = new Uint8Array(await readFile(file));
  if (recorded.zkey === fingerprint(zkey)) return zkey;
  throw new Error(
    `${file} is not the key that the ceremony made; restore it, or run "countersign ceremony ${gameFolder} --ptau FILE".`,
  );
}

/**
 * Writes each circuit's `.wires`, `.zkey` and `.vkey`. A circuit without a key of its own gets a development key,
 * which `cacheFolder` keeps until the circuit changes.
 */
export async function compileCircuits(
  gameFolder: string,
  game: CircuitsOf,
  outFolder: string,
  cacheFolder: string = outFolder,
): Promise<Record<string, BuiltCircuit>> {
  async function cachedKey(name: string, r1cs: Uint8Array): Promise<Uint8Array> {
    const mark = `.${name}.${fingerprint(r1cs)}`;
    await writeFile(join(outFolder, mark), '');
    const kept = cacheFolder !== outFolder && existsSync(join(cacheFolder, mark));
    return kept
      ? new Uint8Array(await readFile(join(cacheFolder, `${name}.zkey`)))
      : developmentKey(await nodeCurve(), r1cs);
  }
  async function build([name, { r1cs, calculator, constraints, costs }]: [string, GameCircuit]): Promise<
    [string, BuiltCircuit]
  > {
    // snarkjs reads a key on the shared curve. One that it started itself would keep Node alive.
    await nodeCurve();
    const zkey = (await ceremonyKey(gameFolder, name, r1cs)) ?? (await cachedKey(name, r1cs));
    const verifyingKey = await verifyingKeyOf(zkey);
    for (const [extension, bytes] of Object.entries({ wires: calculator, zkey, vkey: verifyingKey })) {
      await writeFile(join(outFolder, `${name}.${extension}`), bytes);
    }
    return [name, { constraints, costs, verifyingKey }];
  }
  await mkdir(outFolder, { recursive: true });
  const compiled = await compileGameCircuits(gameFolder, game);
  return Object.fromEntries(await Promise.all(Object.entries(compiled).map(build)));
}
