import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../cli/files/package-paths.ts';
import type { Measurement } from './benchmark.ts';
import { inScratchFolder } from './scratch-folder.ts';

const MB = 1e6;
const BLOCK_BYTES = 512;

const npm = (cwd: string, ...args: string[]): string =>
  execFileSync('npm', [...args, '--silent'], { cwd, encoding: 'utf8' }).trim();

/** The size of node_modules in an empty project that has installed the tarball. */
export function measure(): Promise<Measurement> {
  return inScratchFolder(async (project) => {
    const tarball = join(project, npm(PACKAGE_ROOT, 'pack', '--pack-destination', project));
    writeFileSync(join(project, 'package.json'), '{}');
    npm(project, 'install', '--prefer-offline', '--no-audit', tarball);
    const modules = join(project, 'node_modules');
    const all = readdirSync(modules, { recursive: true, encoding: 'utf8' }).map((path) =>
      lstatSync(join(modules, path)),
    );
    // As with du, a file that has two names counts once.
    const entries = [...new Map(all.map((entry) => [entry.ino, entry])).values()];
    const files = entries.filter((entry) => entry.isFile());
    const fields = {
      diskBytes: entries.reduce((sum, { blocks }) => sum + blocks * BLOCK_BYTES, 0),
      fileBytes: files.reduce((sum, { size }) => sum + size, 0),
      files: files.length,
      tarballBytes: statSync(tarball).size,
      samples: 1,
    };
    return {
      fields,
      figures: [
        {
          label: 'Installed from the tarball, on disk',
          samples: 1,
          value: fields.diskBytes / MB,
          unit: 'MB',
          atMost: 300,
        },
        { label: 'The bytes in its files', value: fields.fileBytes / MB, unit: 'MB' },
        { label: 'The tarball', value: fields.tarballBytes / MB, unit: 'MB' },
      ],
    };
  });
}
