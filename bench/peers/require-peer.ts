import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

/** Loads a package of this folder's package.json. They stay out of the product's install, so the first use installs them. */
export function requirePeer<Module>(name: string): Module {
  // npm writes this file last, so an install that was cut short is repeated.
  if (!existsSync(join(import.meta.dirname, 'node_modules/.package-lock.json'))) {
    console.error('Installing the packages to compare against…');
    execSync('npm ci --prefix . --ignore-scripts --no-audit --no-fund --loglevel error', {
      cwd: import.meta.dirname,
      stdio: ['ignore', 2, 2],
    });
  }
  return createRequire(import.meta.url)(name);
}
