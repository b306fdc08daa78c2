import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** The folder with package.json, whether this code runs from its source or from dist/. */
export const PACKAGE_ROOT: string = dirname(require.resolve('countersign/package.json'));
export const PACKAGE_VERSION: string = require('countersign/package.json').version;

export const RUNS_FROM_SOURCE: boolean = import.meta.url.endsWith('.ts');

export const GAMES_FOLDER: string = join(PACKAGE_ROOT, 'games');
export const BUILD_FOLDER: string = join(PACKAGE_ROOT, 'build');
export const DIST_FOLDER: string = join(PACKAGE_ROOT, 'dist');
