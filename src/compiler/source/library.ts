// The engine's own functions, as the compiler finds them.
import { join } from 'node:path';
import type { ts } from 'ts-morph';
import { ENGINE_FOLDER, isEngineNode, type Modules } from './modules.ts';
import { nodeOfFunction } from './transpile.ts';
import { type FunctionNode, functionName } from './tree.ts';

const LIBRARY_FOLDER = join(ENGINE_FOLDER, 'compiler', 'library');

export function isInLibrary(node: ts.Node): boolean {
  return join(node.getSourceFile().fileName, '..') === LIBRARY_FOLDER;
}

/** One of the functions in a file of the compiler's library. */
export function libraryNode(
  modules: Modules,
  file: 'array-methods' | 'forms',
  name: string,
): FunctionNode | undefined {
  return nodeOfFunction(modules.load(join(LIBRARY_FOLDER, `${file}.ts`))[name]);
}

/** The name of a function, if it is one of the engine's own. */
export function engineName(callee: unknown): string | undefined {
  const node = nodeOfFunction(callee);
  return node && isEngineNode(node) ? functionName(node) : undefined;
}
