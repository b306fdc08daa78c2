import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Circuits } from '../parts/game.ts';
import { createProver } from './create-prover.ts';
import { nodeCurve } from './node-threads.ts';
import type { Prover } from './prover.ts';

/** Loads the files that `compileCircuits` wrote. All provers of a process share one set of threads. */
export async function loadProver(circuits: Circuits, folder: string): Promise<Prover> {
  const read = async (file: string): Promise<Uint8Array> =>
    new Uint8Array(await readFile(join(folder, file)));
  const keys = await Promise.all(
    Object.keys(circuits).map(async (name) => [name, await read(`${name}.vkey`)]),
  );
  return createProver({ curve: await nodeCurve(), circuits, keys: Object.fromEntries(keys), read });
}
