import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Hex } from 'viem';
import type { LineCost } from '../../src/compiler/index.ts';
import type { Game } from '../../src/index.ts';
import { PACKAGE_ROOT, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import type { GameFolder } from '../games/load-game.ts';
import { readBuilt } from './built.ts';
import { filesUnder, withImports } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

/** Hidden, so that it stays out of the page, which has the keys in its manifest. */
const SUMMARY_FILE = '.circuits.json';

export interface CircuitSummary {
  readonly name: string;
  readonly constraints: number;
  readonly costs?: readonly LineCost[];
  readonly key: Hex;
}

/** Where a game's `<circuit>.wires`, `.zkey` and `.vkey` are built. */
export function circuitsFolder(game: GameFolder): string {
  return join(game.buildFolder, 'circuits');
}

/** The circuits of the last build, in the game's order. */
export function builtCircuits(folder: GameFolder): CircuitSummary[] {
  return existsSync(circuitsFolder(folder)) ? readBuilt(join(circuitsFolder(folder), SUMMARY_FILE)) : [];
}

/** Compiles a game's circuits, and returns their verifying keys in the game's order. */
export async function buildCircuits(folder: GameFolder, game: Game, report?: Report): Promise<Hex[]> {
  const output = circuitsFolder(folder);
  if (Object.keys(game.circuits).length === 0) {
    // The page and an edition take whatever is there, and the game may have had circuits before.
    await rm(output, { recursive: true, force: true });
    return [];
  }
  async function make(draft: string): Promise<void> {
    const { compileCircuits } = await import('../../src/proving/node.ts');
    const built = await compileCircuits(folder.folder, game, draft, output);
    const summaries = Object.entries(built).map(
      ([name, { verifyingKey, ...rest }]): CircuitSummary => ({
        name,
        ...rest,
        key: `0x${Buffer.from(verifyingKey).toString('hex')}`,
      }),
    );
    await writeFile(join(draft, SUMMARY_FILE), JSON.stringify(summaries));
  }
  if (RUNS_FROM_SOURCE || !folder.builtIn) {
    const folders = [
      ...['circuits', 'keys'].map((own) => join(folder.folder, own)),
      ...['proving', ...(game.hiding ? ['compiler'] : [])].map((part) => join(PACKAGE_ROOT, 'src', part)),
    ];
    const inputs = withImports([join(folder.folder, 'rules.ts'), ...folders.flatMap(filesUnder)]);
    await runStage({ label: `the circuits of ${folder.name}`, output, inputs, make }, report);
  }
  return builtCircuits(folder).map(({ key }) => key);
}
