import module from 'node:module';
import { RUNS_FROM_SOURCE } from '../files/package-paths.ts';

const ENGINE = new URL(`../../src/index.${RUNS_FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url).href;

interface Resolved {
  url: string;
  format?: string;
}
type Resolve = (specifier: string, context: object) => Resolved;

/** Node has had this since 22.15, and deprecates `register` since 26. */
const { registerHooks } = module as {
  registerHooks?(hooks: { resolve(specifier: string, context: object, next: Resolve): Resolved }): void;
};

/** With no package.json, tsx takes a file for CommonJS, and marks what that file imports with a query. */
function asModule(found: Resolved): Resolved {
  const url = found.url.replace(/(?:\?|%3F)tsx-commonjs.*/, '');
  return url.endsWith('.ts') ? { ...found, url, format: 'module' } : found;
}

/** A game's files are ES modules and get the running engine, also in a folder with no package.json or install. */
function resolve(specifier: string, context: object, next: Resolve): Resolved {
  return asModule(next(specifier === 'countersign' ? ENGINE : specifier, context));
}

/** The same for older versions, which run hooks in a thread of their own. */
const RESOLVE_IN_THREAD = `
  ${asModule}
  export async function resolve(specifier, context, next) {
    return asModule(await next(specifier === 'countersign' ? ${JSON.stringify(ENGINE)} : specifier, context));
  }`;

let enabled: Promise<void> | undefined;

/** Lets this process import a game's TypeScript. */
export function enableTypeScript(): Promise<void> {
  enabled ??= addHooks();
  return enabled;
}

async function addHooks(): Promise<void> {
  if (!RUNS_FROM_SOURCE) (await import('tsx/esm/api')).register();
  if (registerHooks) registerHooks({ resolve });
  else module.register(`data:text/javascript,${encodeURIComponent(RESOLVE_IN_THREAD)}`);
}
