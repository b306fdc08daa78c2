import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type CompiledContract, compileSolidity } from '../../src/compiler/solc.ts';

const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));
const FOLDER = join(PACKAGE_ROOT, 'channel', 'contracts');

/** Runs in Node only. The adjudicator links no library. */
export async function compileAdjudicator(): Promise<CompiledContract> {
  const files = (await readdir(FOLDER)).filter((file) => file.endsWith('.sol'));
  const sources = await Promise.all(
    files.map(async (file) => [file, await readFile(join(FOLDER, file), 'utf8')]),
  );
  return (await compileSolidity(Object.fromEntries(sources))).Adjudicator;
}
