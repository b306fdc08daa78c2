import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Circuits } from '../parts/game.ts';
import { unpackCircuits } from './circuit-pack.ts';
import { createProver } from './create-prover.ts';
import { nodeCurve } from './node-threads.ts';
import type { Prover } from './prover.ts';

/** Loads the files that `compileCircuits` wrote, from their folder or their pack. All provers of a process share one set of threads. */
export async function loadProver(circuits: Circuits, source: string | Uint8Array): Promise<Required<Prover>> {
  const packed = typeof source === 'string' ? {} : await unpackCircuits(source);
  const read = async (file: string): Promise<Uint8Array> =>
    typeof source === 'string' ? new Uint8Array(await readFile(join(source, file))) : packed[file];
  const keys = await Promise.all(
    Object.keys(circuits).map(async (name) => [name, await read(`${name}.vkey`)]),
  );
  return createProver({ curve: nodeCurve, circuits, keys: Object.fromEntries(keys), read });
}
