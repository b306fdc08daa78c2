import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type BuiltGame, editionIdOf, manifestOf } from '../build/built.ts';
import { circuitsFolder } from '../build/circuits.ts';
import { filesUnder, withImports } from '../build/source-files.ts';
import { type Report, runStage } from '../build/stage.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { type GameFolder, gamePartFiles } from '../games/load-game.ts';
import { bundleParts } from './bundle-parts.ts';
import { FILE_PREFIX, writeIndex } from './keep.ts';
import { hashOf, type KeptEdition, readIndex } from './kept.ts';

async function packOf(files: string[]): Promise<Uint8Array> {
  const { packCircuits } = await import('../../src/proving/node.ts');
  return packCircuits(Object.fromEntries(files.map((file) => [basename(file), readFileSync(file)])));
}

/** Writes a game's sources and what was built from them into an empty folder, as its one edition. */
async function writeSnapshot(game: GameFolder, building: Promise<BuiltGame>, folder: string): Promise<void> {
  const { parts, styles, contents } = await bundleParts(game);
  const built = await building;
  function add(content: Uint8Array, extension: string): string {
    const name = `${FILE_PREFIX}${hashOf(content).slice(0, 16)}.${extension}`;
    contents.set(name, content);
    return name;
  }
  const contracts = add(gzipSync(JSON.stringify([...built.libraries, built.referee])), 'contracts');
  const provingFiles = filesUnder(circuitsFolder(game)).sort();
  const circuits = built.keys.length > 0 ? add(await packOf(provingFiles), 'circuits') : undefined;
  for (const [name, content] of contents) writeFileSync(join(folder, name), content);
  const files = Object.fromEntries([...contents].map(([name, content]) => [name, hashOf(content)]).sort());
  const id = editionIdOf(game, built);
  writeIndex(folder, [
    { id, game: game.name, ...manifestOf(built), parts, styles, circuits, contracts, files },
  ]);
}

/** The game as it is now, in the form in which an edition is kept. */
export async function snapshot(
  game: GameFolder,
  built: BuiltGame | Promise<BuiltGame>,
  report?: Report,
): Promise<KeptEdition> {
  const output = join(game.buildFolder, 'snapshot');
  const engine = filesUnder(join(PACKAGE_ROOT, 'src'));
  const inputs = [...withImports([import.meta.filename, ...gamePartFiles(game)]), ...engine];
  const make = (draft: string): Promise<void> => writeSnapshot(game, Promise.resolve(built), draft);
  const settings = async (): Promise<unknown> => manifestOf(await built);
  await runStage({ label: `the edition of ${game.name}`, output, inputs, settings, make }, report);
  return { ...readIndex(output)[0], folder: output };
}
