// A module hook. It runs on Node's loader thread, and imports nothing of the package.
import type { ResolveHook } from 'node:module';

const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

/** Gives an outside game the engine that is running, whether or not its folder has a package.json or an install. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (specifier === 'countersign') {
    return next(new URL(`../src/index.${RUNS_FROM_SOURCE ? 'ts' : 'js'}`, import.meta.url).href, context);
  }
  const resolved = await next(specifier, context);
  return resolved.url.endsWith('.ts') ? { ...resolved, format: 'module' } : resolved;
};
