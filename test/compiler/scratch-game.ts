import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { ts } from 'ts-morph';
import { afterAll } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { compare, type Probe } from '../../cli/referee/compare.ts';
import { startRunner } from '../../cli/referee/runner.ts';
import type { CompiledReferee } from '../../src/compiler/referee.ts';
import type { Game } from '../../src/index.ts';
import * as engine from '../../src/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'countersign-rules-'));
afterAll(() => rmSync(folder, { recursive: true }));
let written = 0;

const NAMES =
  `accept, array, bits, blank, bool, copy, defineGame, digest, div, draw, field, filled, int, isBlank,
  keccak, noProof, only, oneOf, poseidon3, prove, refuse, struct, uint, drawBigint, everyone, has, isAccepted, list,
  nullable, tagged, union`.replace(/\s+/g, ' ');

export function writeScratchFile(text: string, name = `rules-${written++}.ts`) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Writes rules outside the package. Their first line is the engine's import. */
export function writeRules(text: string, from = relative(folder, join(PACKAGE_ROOT, 'src/index.ts'))) {
  return writeScratchFile(`import { ${NAMES} } from '${from}';\n${text}`);
}

/** An ordinary import, which owes nothing to the compiler's own loader. */
export async function importGame(file: string): Promise<Game> {
  return (await import(file)).default;
}

/** As `importGame`, for a file with no other imports, but leaves nothing in the module cache. */
export function runGame(file: string): Game {
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 };
  const { outputText } = ts.transpileModule(readFileSync(file, 'utf8'), { compilerOptions });
  const exports = { default: undefined };
  new Function('exports', 'require', outputText)(exports, () => engine);
  return exports.default;
}

/** A game whose other members are as dull as can be. */
export function gameWith(members: string) {
  return `export default defineGame({ name: 'scratch', seats: 2, state: struct({ n: uint(9) }), input: bool,
    setup: () => ({}), awaited: () => 1, check: () => accept(), step: (state) => state, outcome: () => [1, 1],
    ...{ ${members} } });`;
}

export async function compareOnAnvil<Asked extends Probe>(compiled: CompiledReferee, probes: Asked[]) {
  const runner = await startRunner(compiled);
  try {
    return await compare(runner, probes);
  } finally {
    await runner.stop();
  }
}
