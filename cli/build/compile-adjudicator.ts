import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type CompiledContract, compileSolidity } from '../../src/compiler/index.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';

const FOLDER = join(PACKAGE_ROOT, 'channel', 'contracts');

/** The adjudicator links no library. */
export async function compileAdjudicator(): Promise<CompiledContract> {
  const files = (await readdir(FOLDER)).filter((file) => file.endsWith('.sol'));
  const sources = await Promise.all(
    files.map(async (file) => [file, await readFile(join(FOLDER, file), 'utf8')]),
  );
  return (await compileSolidity(Object.fromEntries(sources))).Adjudicator;
}
