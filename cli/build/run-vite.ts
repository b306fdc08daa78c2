import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { InlineConfig, Plugin, Rolldown } from 'vite';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { InputError } from '../terminal/errors.ts';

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
