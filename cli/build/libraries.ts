// Some libraries install ten times what runs: source maps, tests, and a build for each module system. The package
// carries the part that it uses in dist/node_modules, unchanged and with the licences, and does not depend on them.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { filesUnder, withImports } from './source-files.ts';

/** With all that they depend on. */
export const CARRIED_LIBRARIES: readonly string[] = [
  '@fontsource-variable/figtree',
  '@fontsource-variable/fraunces',
  '@redis/client',
  'circom_runtime',
  'ffjavascript',
  'lucide-preact',
  'pixi.js',
  'snarkjs',
  'sodium-native',
  'viem',
];

/** Only the commands of snarkjs and of its template engine load these. */
const UNUSED = ['bfj', 'jake'];

const FONT = /^files\/\w+-latin-wght-normal\.woff2$/;
const NO_TEST_OR_MAP =
  /^(?!(?:tests?|benchmarks?|example|demo)\/).*(?<!\.map|\.md|\.png|\.bare|(?<!\.d)\.ts)$/;

/** The files that are used of a library, with all that they import. Of any other, it is `NO_TEST_OR_MAP`. */
const USED: Record<string, RegExp> = {
  '@fontsource-variable/figtree': FONT,
  '@fontsource-variable/fraunces': FONT,
  '@redis/client': /^dist\/.*\.js$/,
  circom_runtime: /^main\.js$/,
  'lucide-preact': /^dist\/esm\/lucide-preact\.mjs$/,
  ox: /^_(?:esm|types)\/(?:core\/\w+|erc\d+\/index|index)\.(?:js|d\.ts)$/,
  'pixi.js': /^lib\/.*\.(?:mjs|d\.ts)$/,
  snarkjs: /^(?:main|build\/browser\.esm)\.js$/,
  'sodium-native': /^(?:index|binding)\.js$|^prebuilds\/(?:darwin|linux|win32)-.*\.node$/,
  viem: /^_(?:esm|types)\/(?:accounts\/|actions\/|utils\/)?index\.(?:js|d\.ts)$/,
};
const ALWAYS_KEPT = /^(?:licen[cs]e|copying|notice|readme)|^(?:_esm\/)?package\.json$/i;

const readPackage = (folder: string): { name: string; dependencies?: Record<string, string> } =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The folder in which code in `from` finds a library. */
function locate(name: string, from: string): string {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  if (from === PACKAGE_ROOT) throw new Error(`${name} is not installed. Run "npm ci".`);
  return locate(name, dirname(from));
}

function usedFiles(name: string, folder: string): string[] {
  const files = filesUnder(folder);
  const matching = (pattern: RegExp): string[] =>
    files.filter((file) => pattern.test(relative(folder, file).replaceAll(sep, '/')));
  return [
    ...matching(ALWAYS_KEPT),
    ...(USED[name] ? withImports(matching(USED[name])) : matching(NO_TEST_OR_MAP)),
  ];
}

/** Copies the libraries into the node_modules of this folder, nested as npm has them. */
export function copyLibraries(destination: string): void {
  const own = (name: string): string => join(PACKAGE_ROOT, 'node_modules', name);
  const installedAnyway = Object.keys(readPackage(PACKAGE_ROOT).dependencies ?? {}).map(own);
  const folders = new Set(CARRIED_LIBRARIES.map(own));
  for (const folder of folders) {
    const { name, dependencies = {} } = readPackage(folder);
    const names = Object.keys(dependencies).filter((other) => !UNUSED.includes(other));
    for (const needed of names.map((other) => locate(other, folder)))
      if (!installedAnyway.includes(needed)) folders.add(needed);
    for (const file of usedFiles(name, folder)) {
      const copy = join(destination, relative(PACKAGE_ROOT, file));
      mkdirSync(dirname(copy), { recursive: true });
      copyFileSync(file, copy);
    }
  }
}
