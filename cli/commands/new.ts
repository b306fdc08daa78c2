import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { builtInNames } from '../games/load-game.ts';
import { describeError, InputError } from '../terminal/errors.ts';
import { createOutput } from '../terminal/output.ts';

const TEMPLATE = join(PACKAGE_ROOT, 'template');
const TEMPLATE_NAME = "'three-in-a-row'";
const COMPILER_OPTIONS = {
  target: 'ES2023',
  module: 'NodeNext',
  types: ['node'],
  strict: true,
  allowImportingTsExtensions: true,
  verbatimModuleSyntax: true,
  skipLibCheck: true,
  noEmit: true,
};

export function define(command: Command): void {
  command.argument('<folder>', 'a new or empty folder; the game takes its name').action(create);
}

const readPackage = (folder: string): Record<string, Record<string, string> | undefined> =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

function gameName(folder: string): string {
  const letters = basename(folder).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const name =
    letters
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^[^a-z]+/, '')
      .slice(0, 32)
      .replace(/-$/, '') || 'game';
  return name === 'countersign' || builtInNames().includes(name) ? `my-${name}` : name;
}

/** Where this copy of the package came from. A bare version could fetch a stranger's package of the same name. */
function packageSource(): string {
  const project = dirname(dirname(PACKAGE_ROOT));
  const isInstalled =
    basename(dirname(PACKAGE_ROOT)) === 'node_modules' && existsSync(join(project, 'package.json'));
  const { dependencies, devDependencies } = isInstalled
    ? readPackage(project)
    : ({} as ReturnType<typeof readPackage>);
  const source = dependencies?.countersign ?? devDependencies?.countersign ?? `file:${PACKAGE_ROOT}`;
  return source.startsWith('file:') ? `file:${resolve(project, source.slice('file:'.length))}` : source;
}

function filesOf(name: string): Record<string, string> {
  const { dependencies, devDependencies } = readPackage(PACKAGE_ROOT);
  const versions = { ...dependencies, ...devDependencies };
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const template = (file: string): string => readFileSync(join(TEMPLATE, file), 'utf8');
  return {
    'rules.ts': template('rules.ts').replace(TEMPLATE_NAME, `'${name}'`),
    'rules.test.ts': template('rules.test.ts'),
    'package.json': json({
      name,
      private: true,
      type: 'module',
      scripts: {
        start: 'countersign serve --game .',
        test: 'tsx --test rules.test.ts && countersign test',
        typecheck: 'tsc',
      },
      dependencies: { countersign: packageSource() },
      devDependencies: Object.fromEntries(
        ['@types/node', 'tsx', 'typescript'].map((tool) => [tool, versions[tool]]),
      ),
    }),
    'tsconfig.json': json({ compilerOptions: COMPILER_OPTIONS, exclude: ['build', 'node_modules'] }),
    '.gitignore': 'node_modules/\nbuild/\n.countersign/\n*.ptau\n',
  };
}

function create(given: string, options: { json?: boolean }): void {
  const folder = resolve(given);
  if (existsSync(folder) && !(statSync(folder).isDirectory() && readdirSync(folder).length === 0))
    throw new InputError(`${given} exists and is not an empty folder. Name a new one.`);
  const game = gameName(folder);
  const files = filesOf(game);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw new InputError(`Can't make ${given} (${describeError(cause)}). Check the path.`, { cause });
  }
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text, { flag: 'wx' });
  // A bare name could be a built-in game's.
  const path = /[\\/]|^\.$/.test(given) ? given : `./${given}`;
  const argument = /^[\w./-]+$/.test(path) ? path : JSON.stringify(path);
  const advice = [
    `Made ${game}, a game of three in a row. Its rules are in ${join(given, 'rules.ts')}.`,
    '',
    `  npx countersign serve --game ${argument}   to play it; the page follows your edits`,
    `  npx countersign test ${argument}           to look for faults in it`,
    '',
    'Run "npm install" in the folder to make it a project of its own.',
  ];
  createOutput(options).result({ game, folder, files: Object.keys(files) }, advice.join('\n'));
}
