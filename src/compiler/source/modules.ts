import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { compileFunction } from 'node:vm';
import { ts } from 'ts-morph';
import { PACKAGE_ROOT } from '../../build-cache.ts';
import { CompileError, fail } from '../compile-error.ts';
import { SCOPE_EXPORT, type Transpiled, transpile } from './transpile.ts';

type Exports = Record<string, unknown>;

/** The engine's TypeScript, which the package ships beside its build. */
export const ENGINE_FOLDER: string = join(PACKAGE_ROOT, 'src');

export function isEngineFile(file: string): boolean {
  return resolve(file).startsWith(ENGINE_FOLDER + sep);
}

export function isEngineNode(node: ts.Node): boolean {
  return isEngineFile(node.getSourceFile().fileName);
}

/**
 * Runs a game's modules and the engine's, so that every module-level name has its real value. An ordinary
 * import would hide the constants that aren't exported, and would never see a file change.
 */
export class Modules {
  readonly #loaded = new Map<string, Transpiled & { exports: Exports }>();

  load(path: string): Exports {
    const file = resolve(path);
    const known = this.#loaded.get(file);
    if (known) return known.exports;
    const module = { ...transpile(file, readFileSync(file, 'utf8')), exports: {} };
    this.#loaded.set(file, module);
    try {
      const run = compileFunction(module.code, ['exports', 'require'], { filename: file });
      run(module.exports, (specifier: string) => this.#require(file, specifier));
    } catch (error) {
      if (error instanceof CompileError) throw error;
      const cause = String(error instanceof Error ? error.message : error).split('\n')[0];
      throw new CompileError({
        file,
        reason: `Loading it fails: ${cause.replace(/\.?$/, '.')}`,
        remedy: 'load',
      });
    }
    return module.exports;
  }

  /** The value of a name that no function declares. */
  valueOf(name: ts.Identifier): unknown {
    const module = this.#loaded.get(resolve(name.getSourceFile().fileName));
    const declaration = module?.declarations.get(name.text);
    if (!module || !declaration) {
      if (name.text in globalThis) return (globalThis as Exports)[name.text];
      return fail(name, `\`${name.text}\` is not defined.`, 'declare');
    }
    if (this.#isVariable(declaration)) {
      fail(
        name,
        `\`${name.text}\` is a module-level variable, and a referee keeps nothing between calls.`,
        'keepNothing',
      );
    }
    return (module.exports[SCOPE_EXPORT] as Record<string, () => unknown>)[name.text]();
  }

  #isVariable(declaration: ts.Node): boolean {
    if (ts.isImportSpecifier(declaration)) {
      const from = declaration.parent.parent.parent.moduleSpecifier as ts.StringLiteral;
      const module = this.#loaded.get(sourceOf(declaration.getSourceFile().fileName, from.text) ?? '');
      const original = module?.declarations.get((declaration.propertyName ?? declaration.name).text);
      return original !== undefined && this.#isVariable(original);
    }
    const list = ts.findAncestor(declaration, ts.isVariableDeclarationList);
    return list !== undefined && !(list.flags & ts.NodeFlags.Const);
  }

  #require(importer: string, specifier: string): unknown {
    const source = sourceOf(importer, specifier);
    return source ? this.load(source) : createRequire(importer)(specifier);
  }
}

function sourceOf(importer: string, specifier: string): string | undefined {
  if (specifier === 'countersign') return join(ENGINE_FOLDER, 'index.ts');
  if (!specifier.startsWith('.')) return undefined;
  const stem = resolve(dirname(importer), specifier).replace(/\.[jt]s$/, '');
  return [`${stem}.ts`, join(stem, 'index.ts')].find(existsSync);
}
