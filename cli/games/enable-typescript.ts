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

/** A game's files are ES modules and get the running engine, also in a folder with no package.json or install. */
function resolve(specifier: string, context: object, next: Resolve): Resolved {
  const found = next(specifier === 'countersign' ? ENGINE : specifier, context);
  return found.url.endsWith('.ts') ? { ...found, format: 'module' } : found;
}

/** The same for older versions, which run hooks in a thread of their own. */
const RESOLVE_IN_THREAD = `
  export async function resolve(specifier, context, next) {
    const found = await next(specifier === 'countersign' ? ${JSON.stringify(ENGINE)} : specifier, context);
    return found.url.endsWith('.ts') ? { ...found, format: 'module' } : found;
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
