import { execFile } from 'node:child_process';
import { chmod, cp } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import { DIST_FOLDER, PACKAGE_ROOT } from '../files/package-paths.ts';
import { copyLibraries } from './libraries.ts';
import { filesUnder } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

const isKeptEdition = (file: string): boolean =>
  /^games.[^\\/]+.editions[\\/]/.test(relative(PACKAGE_ROOT, file));

/** Compiles the library and the command into dist/, with their types. */
export function buildNodeCode(report?: Report): Promise<void> {
  const config = join(PACKAGE_ROOT, 'tsconfig.build.json');
  const sources = ['src', 'channel', 'games', 'cli'].flatMap((folder) =>
    filesUnder(join(PACKAGE_ROOT, folder)).filter((file) => !isKeptEdition(file)),
  );
  async function make(draft: string): Promise<void> {
    // TypeScript 7 takes a sixth of the time. The linters still need the library of version 5.
    const tsc = join(createRequire(import.meta.url).resolve('typescript-native/package.json'), '../bin/tsc');
    await promisify(execFile)(process.execPath, [tsc, '--project', config, '--outDir', draft]).catch(
      (cause) => {
        throw new Error(`The TypeScript does not compile: ${cause.stdout || cause.message}`, { cause });
      },
    );
    copyLibraries(draft);
    // Views import their style sheets, which the user's bundler must find beside them.
    for (const sheet of sources.filter((file) => file.endsWith('.css'))) {
      await cp(sheet, join(draft, relative(PACKAGE_ROOT, sheet)));
    }
    await chmod(join(draft, 'cli/main.js'), 0o755);
  }
  const inputs = [config, join(PACKAGE_ROOT, 'tsconfig.json'), ...sources];
  return runStage({ label: 'the library and the command', output: DIST_FOLDER, inputs, make }, report);
}
