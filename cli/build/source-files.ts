import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const NOT_SOURCE = /^(?:\..*|node_modules)$/;
const MAY_IMPORT = /\.(?:[cm]?[jt]sx?|css|html|sol|circom)$/;
const RELATIVE_PATH = /['"`](\.\.?\/[^'"`?\s]+)/g;

/** All files below a folder, or none if it is missing. */
export function filesUnder(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !NOT_SOURCE.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? filesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
    );
}

/** These files and all that they reach. Any quoted relative path counts, which errs towards building again. */
export function withImports(entries: string[]): string[] {
  const found = new Set(entries);
  for (const file of found) {
    if (!MAY_IMPORT.test(file)) continue;
    for (const [, path] of readFileSync(file, 'utf8').matchAll(RELATIVE_PATH)) {
      const target = resolve(dirname(file), path);
      const stem = target.replace(/\.js$/, '');
      const spellings = file.endsWith('.d.ts')
        ? [`${stem}.d.ts`]
        : [target, `${stem}.ts`, join(target, 'index.ts')];
      const imported = spellings.find(
        (spelling) => found.has(spelling) || (existsSync(spelling) && statSync(spelling).isFile()),
      );
      if (imported) found.add(imported);
    }
  }
  return [...found];
}
