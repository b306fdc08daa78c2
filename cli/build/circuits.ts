import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Hex } from 'viem';
import type { Circuits } from '../../src/index.ts';
import { PACKAGE_ROOT, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import type { GameFolder } from '../games/load-game.ts';
import { readBuilt } from './built.ts';
import { filesUnder, withImports } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

/** Hidden, so that it stays out of the page, which has the keys in its manifest. */
const KEYS_FILE = '.keys.json';

/** Where a game's `<circuit>.wasm`, `.zkey` and `.vkey` are built. */
export function circuitsFolder(game: GameFolder): string {
  return join(game.buildFolder, 'circuits');
}

/** Compiles a game's circuits, and returns their verifying keys in the game's order. */
export async function buildCircuits(game: GameFolder, circuits: Circuits, report?: Report): Promise<Hex[]> {
  if (!existsSync(join(game.folder, 'circuits'))) return [];
  const output = circuitsFolder(game);
  async function make(draft: string): Promise<void> {
    const { compileCircuits } = await import('../../src/proving/node.ts');
    await compileCircuits(game.folder, circuits, draft);
    const readKey = async (name: string): Promise<Hex> =>
      `0x${await readFile(join(draft, `${name}.vkey`), 'hex')}`;
    await writeFile(
      join(draft, KEYS_FILE),
      JSON.stringify(await Promise.all(Object.keys(circuits).map(readKey))),
    );
  }
  if (RUNS_FROM_SOURCE || !game.builtIn) {
    const folders = [
      join(game.folder, 'circuits'),
      join(game.folder, 'keys'),
      join(PACKAGE_ROOT, 'src/proving'),
    ];
    const inputs = withImports([join(game.folder, 'rules.ts'), ...folders.flatMap(filesUnder)]);
    await runStage({ label: `the circuits of ${game.name}`, output, inputs, make }, report);
  }
  return readBuilt(join(output, KEYS_FILE));
}
