// solc runs in threads of its own, so that a build can bundle, or compile another contract, while it waits.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';

/** Takes solc's standard JSON input, and gives its output. */
export type Solc = (input: string) => Promise<string>;

interface Place {
  thread?: Worker;
}

/** Each has a compiler of its own in memory. */
const MOST_THREADS = 4;
const SERVE = `
  const { parentPort, workerData } = require('node:worker_threads');
  const solc = require(workerData);
  parentPort.on('message', (input) => parentPort.postMessage(solc.compile(input)));`;

/** The places that are free, last used on top. Loading solc takes most of a second, so each starts empty. */
const free: Place[] = Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) }, () => ({}));
const waiting: ((place: Place) => void)[] = [];

/** This process's solc. It keeps Node alive only while it works. */
export async function ownSolc(input: string): Promise<string> {
  const place = free.pop() ?? (await new Promise<Place>((resolve) => waiting.push(resolve)));
  try {
    const workerData = createRequire(import.meta.url).resolve('solc');
    place.thread ??= new Worker(SERVE, { eval: true, execArgv: [], workerData });
    place.thread.ref();
    place.thread.postMessage(input);
    return (await once(place.thread, 'message'))[0];
  } catch (error) {
    // An error has ended the thread.
    place.thread = undefined;
    throw error;
  } finally {
    place.thread?.unref();
    const next = waiting.shift();
    if (next) next(place);
    else free.push(place);
  }
}
