// solc runs in a thread of its own, so that a build can bundle or prove while it waits.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';

/** Takes solc's standard JSON input, and gives its output. */
export type Solc = (input: string) => Promise<string>;

const SERVE = `
  const { parentPort, workerData } = require('node:worker_threads');
  const solc = require(workerData);
  parentPort.on('message', (input) => parentPort.postMessage(solc.compile(input)));`;

let thread: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function compile(input: string): Promise<string> {
  const workerData = createRequire(import.meta.url).resolve('solc');
  // Loading the compiler takes most of a second, which a cached build never pays.
  thread ??= new Worker(SERVE, { eval: true, execArgv: [], workerData });
  thread.ref();
  thread.postMessage(input);
  try {
    return (await once(thread, 'message'))[0];
  } catch (error) {
    // An error has ended the thread.
    thread = undefined;
    throw error;
  } finally {
    thread?.unref();
  }
}

/** This process's solc. It keeps Node alive only while it works. */
export const ownSolc: Solc = (input) => {
  const output = queue.then(() => compile(input));
  queue = output.catch(() => {});
  return output;
};
