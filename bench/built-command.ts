import type { ChildProcess } from 'node:child_process';
import { join } from 'node:path';
import { buildNodeCode } from '../cli/build/node-code.ts';
import { DIST_FOLDER } from '../cli/files/package-paths.ts';

/** The path of the compiled command, which is what users run. */
export async function builtCommand(): Promise<string> {
  await buildNodeCode();
  return join(DIST_FOLDER, 'cli/main.js');
}

/** The first thing that a process prints. */
export function untilReady(child: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    child.stdout?.once('data', (line) => resolve(`${line}`));
    child.once('exit', (status) =>
      reject(new Error(`The process ended with status ${status} before it was ready.`)),
    );
  });
}
