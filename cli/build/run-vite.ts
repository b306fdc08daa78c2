import { join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { InlineConfig, Plugin, Rolldown } from 'vite';
import { DIST_FOLDER, PACKAGE_ROOT, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import { InputError } from '../terminal/errors.ts';
import { CARRIED_LIBRARIES } from './libraries.ts';

const FONTS = '@fontsource-variable';
const CARRIER = RUNS_FROM_SOURCE ? PACKAGE_ROOT : DIST_FOLDER;

/** An outside game imports the package. It must get the sources that the page uses, not a second engine. */
export const ownEngine: Plugin = {
  name: 'own-engine',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^countersign(?:\/.*)?$/ },
    async handler(id: string): Promise<string | undefined> {
      const compiled = await this.resolve(id, join(PACKAGE_ROOT, 'package.json'));
      return compiled?.id.replace(/^(.*)\/dist\/(.*)\.js$/, '$1/$2.ts');
    },
  },
};

const isOwnSource = (file: string): boolean =>
  /^(?:src|channel|games|web)[\\/]/.test(relative(PACKAGE_ROOT, file));

/** The package's sources get the libraries that it carries. So does any view its pixi.js, of which there must be one. */
export const ownLibraries: Plugin = {
  name: 'own-libraries',
  enforce: 'pre',
  // A style sheet's addresses pass through no plugin.
  config: () => ({ resolve: { alias: { [FONTS]: join(CARRIER, 'node_modules', FONTS) } } }),
  resolveId: {
    filter: { id: new RegExp(`^(?:${CARRIED_LIBRARIES.join('|')})(?:/|$)`) },
    handler(id, importer = '') {
      return id.startsWith('pixi.js') || isOwnSource(importer)
        ? this.resolve(id, join(CARRIER, 'index.js'))
        : null;
    },
  },
};

let running = 0;
let environment: string | undefined;

/** Bundles for production, and returns the files made. `subject` names the bundle in an error. */
export async function runVite(
  subject: string,
  config: InlineConfig,
): Promise<Rolldown.RolldownOutput['output']> {
  const { build } = await import('vite');
  // Vite takes the kind of bundle from this, which a test runner or a shell may have set.
  if (running++ === 0) environment = process.env.NODE_ENV;
  process.env.NODE_ENV = 'production';
  try {
    return ((await build({ logLevel: 'silent', ...config })) as Rolldown.RolldownOutput).output;
  } catch (cause) {
    throw new InputError(`${subject} does not build: ${firstFault(cause)}`, { cause });
  } finally {
    if (--running === 0) process.env.NODE_ENV = environment ?? 'production';
  }
}

/** The bundler reports every fault with a drawing of its source. The first one's place and headline suffice. */
function firstFault(error: unknown): string {
  const { message, loc } = (error as Rolldown.BundleError).errors?.[0] ?? (error as Rolldown.RolldownError);
  const headline = stripVTControlCharacters(message).split('\n')[0];
  return loc?.file ? `${loc.file}:${loc.line}: ${headline}` : headline;
}
