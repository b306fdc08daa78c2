// A tab loads its code a piece at a time, and may stay open through an upgrade. So the server goes on serving
// the pieces of its last few builds. Their names hold their hashes, and never clash.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { describeError } from '../terminal/errors.ts';
import type { StaticFiles } from './static-files.ts';

const KEPT_BUILDS = 5;
/** When the build was served, as a rising number, and the hash of its assets' names. */
const BUILD_FILE = /^\d+-\w+\.v1$/;
/** An edition's proving files keep their name in every build, and gzip serves every browser. */
const WORTH_KEEPING = /^\/assets\/(?!.*\.(?:circuits|br)$)/;

const serialOf = (name = '0'): number => Number.parseInt(name, 10);

/** Makes this build the folder's newest, and returns the files of the others. */
function keep(files: StaticFiles, folder: string): string[] {
  const assets: StaticFiles = new Map([...files].filter(([path]) => WORTH_KEEPING.test(path)));
  const hash = createHash('sha256')
    .update(`${[...assets.keys()].sort()}`)
    .digest('hex')
    .slice(0, 16);
  mkdirSync(folder, { recursive: true });
  const names = readdirSync(folder)
    .filter((name) => BUILD_FILE.test(name))
    .sort((first, second) => serialOf(second) - serialOf(first));
  const own = names.find((name) => name.includes(hash));
  if (!own) writeFileSync(join(folder, 'draft'), serialize(assets));
  renameSync(join(folder, own ?? 'draft'), join(folder, `${serialOf(names[0]) + 1}-${hash}.v1`));
  const others = names.filter((name) => name !== own).map((name) => join(folder, name));
  for (const file of others.splice(KEPT_BUILDS - 1)) rmSync(file);
  return others;
}

/** A build's files, with the assets of those that were served before it from this folder. */
export function withEarlierAssets(
  files: StaticFiles,
  folder: string,
  log: (line: string) => void,
): StaticFiles {
  try {
    const earlier = keep(files, folder).map((file): StaticFiles => deserialize(readFileSync(file)));
    return new Map([...earlier, files].flatMap((build) => [...build]));
  } catch (error) {
    // It costs an old tab only a reload.
    log(
      `the assets of earlier builds are not served; delete ${folder} if this recurs: ${describeError(error)}`,
    );
    return files;
  }
}
