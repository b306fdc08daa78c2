import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type { Circuits } from '../game.ts';
import { createProver } from './create-prover.ts';
import { buildThreadedCurve, type Curve } from './curve.ts';
import type { Prover } from './prover.ts';
import { createTaskQueue, type TaskQueue } from './task-queue.ts';

let threads: Promise<{ curve: Curve; queue: TaskQueue }> | undefined;

/** The threads hold the process open only while they work. */
async function startThreads(): Promise<{ curve: Curve; queue: TaskQueue }> {
  const curve = await buildThreadedCurve();
  // The library wraps each of Node's workers to look like a browser's, and keeps it under this symbol.
  const workers = curve.tm.workers.map((wrapper): Worker => Reflect.get(wrapper, Symbol.for('worker')));
  const hold = (isBusy: boolean): void => {
    for (const worker of workers) worker[isBusy ? 'ref' : 'unref']();
  };
  hold(false);
  return { curve, queue: createTaskQueue(curve, hold) };
}

/** Loads the files that `compileCircuits` wrote. All provers of a process share one set of threads. */
export async function loadProver(circuits: Circuits, folder: string): Promise<Prover> {
  const read = (file: string): Promise<Uint8Array> => readFile(join(folder, file));
  const keys = await Promise.all(
    Object.keys(circuits).map(async (name) => [name, await read(`${name}.vkey`)]),
  );
  threads ??= startThreads();
  return createProver({ ...(await threads), circuits, keys: Object.fromEntries(keys), read });
}
