import { register } from 'node:module';
import { RUNS_FROM_SOURCE } from '../files/package-paths.ts';

const ENGINE = new URL(`../../src/index.${RUNS_FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url).href;

/** A game's files are ES modules and get the running engine, also in a folder with no package.json or install. */
const TREAT_AS_MODULES = `
  export async function resolve(specifier, context, next) {
    const found = await next(specifier === 'countersign' ? ${JSON.stringify(ENGINE)} : specifier, context);
    return found.url.endsWith('.ts') ? { ...found, format: 'module' } : found;
  }`;

let enabled: Promise<void> | undefined;

/** Lets this process import a game's TypeScript. */
export function enableTypeScript(): Promise<void> {
  enabled ??= registerHooks();
  return enabled;
}

async function registerHooks(): Promise<void> {
  if (!RUNS_FROM_SOURCE) (await import('tsx/esm/api')).register();
  register(`data:text/javascript,${encodeURIComponent(TREAT_AS_MODULES)}`);
}
