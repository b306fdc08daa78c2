import { existsSync, readFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { hashOf } from '../editions/kept.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { GAME_PARTS, gamePartFiles } from '../games/load-game.ts';
import { circuitsFolder } from './circuits.ts';
import { type PageContents, pagePlugin } from './page-plugin.ts';
import { precompress } from './precompress.ts';
import { ownEngine, ownLibraries, runVite } from './run-vite.ts';
import { filesUnder, withImports } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

const WEB_FOLDER = join(PACKAGE_ROOT, 'web');
/** A worker is a bundle of its own, in which a view would be a second copy of pixi.js. */
const WORKER_PARTS = ['rules', 'secrets', 'bot'] as const;

/** Bundles the page with these games and their circuits, into a folder that any file server can host. */
export function buildPages(contents: PageContents, output: string, report?: Report): Promise<void> {
  const { games, compiled } = contents;
  async function make(draft: string): Promise<void> {
    await runVite('The page', {
      root: WEB_FOLDER,
      configFile: join(WEB_FOLDER, 'vite.config.ts'),
      // The default loader writes a file into node_modules.
      configLoader: 'runner',
      plugins: [ownEngine, ownLibraries, pagePlugin(contents, GAME_PARTS)],
      worker: { format: 'es', plugins: () => [ownEngine, ownLibraries, pagePlugin(contents, WORKER_PARTS)] },
      build: { outDir: draft, emptyOutDir: false, reportCompressedSize: false },
    });
    for (const game of games.filter((game) => existsSync(circuitsFolder(game)))) {
      const filter = (path: string): boolean => !basename(path).startsWith('.');
      await cp(circuitsFolder(game), join(draft, 'circuits', game.name), { recursive: true, filter });
    }
    await precompress(draft, output);
  }

  async function settings(): Promise<unknown> {
    const { manifest, editions } = await compiled;
    const circuits = games.flatMap((game) => filesUnder(circuitsFolder(game)));
    return [manifest, editions.map(({ files }) => files), circuits.map((file) => hashOf(readFileSync(file)))];
  }

  const inputs = withImports([
    import.meta.filename,
    ...filesUnder(WEB_FOLDER),
    ...games.flatMap(gamePartFiles),
  ]);
  return runStage({ label: 'the page', output, inputs, settings, make }, report);
}
