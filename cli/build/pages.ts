import { existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Rolldown } from 'vite';
import type { Manifest } from '../../channel/relay.ts';
import { PACKAGE_ROOT } from '../files/package-paths.ts';
import { GAME_PARTS, type GameFolder, gamePartFile } from '../games/load-game.ts';
import { InputError } from '../terminal/errors.ts';
import { circuitsFolder } from './circuits.ts';
import { pagePlugin } from './page-plugin.ts';
import { precompress } from './precompress.ts';
import { filesUnder, withImports } from './source-files.ts';
import { type Report, runStage } from './stage.ts';

const WEB_FOLDER = join(PACKAGE_ROOT, 'web');
/** A worker is a bundle of its own, in which a view would be a second copy of pixi.js. */
const WORKER_PARTS = ['rules', 'secrets', 'bot'] as const;

/** Bundles the page with these games and their circuits, into a folder that any file server can host. */
export function buildPages(
  games: GameFolder[],
  manifest: Manifest,
  output: string,
  report?: Report,
): Promise<void> {
  async function make(draft: string): Promise<void> {
    const { build } = await import('vite');
    // Vite takes the kind of bundle from this, which a test runner or a shell may have set.
    const environment = process.env.NODE_ENV;
    process.env.NODE_ENV = 'production';
    try {
      await build({
        root: WEB_FOLDER,
        configFile: join(WEB_FOLDER, 'vite.config.ts'),
        // The default loader writes a file into node_modules.
        configLoader: 'runner',
        logLevel: 'silent',
        plugins: [pagePlugin(manifest, games, GAME_PARTS)],
        worker: { format: 'es', plugins: () => [pagePlugin(manifest, games, WORKER_PARTS)] },
        build: { outDir: draft, emptyOutDir: false, reportCompressedSize: false },
      });
    } catch (cause) {
      throw new InputError(`The page does not build: ${firstFault(cause)}`, { cause });
    } finally {
      process.env.NODE_ENV = environment ?? 'production';
    }
    for (const game of games.filter((game) => existsSync(circuitsFolder(game)))) {
      const filter = (path: string): boolean => !basename(path).startsWith('.');
      await cp(circuitsFolder(game), join(draft, 'circuits', game.name), { recursive: true, filter });
    }
    await precompress(draft);
  }

  const parts = games.flatMap((game) => GAME_PARTS.flatMap((part) => gamePartFile(game, part) ?? []));
  const inputs = [
    ...withImports([import.meta.filename, ...filesUnder(WEB_FOLDER), ...parts]),
    ...games.flatMap((game) => filesUnder(circuitsFolder(game))),
  ];
  return runStage({ label: 'the page', output, inputs, settings: manifest, make }, report);
}

/** The bundler reports every fault with a drawing of its source. The first one's place and headline suffice. */
function firstFault(error: unknown): string {
  const { message, loc } = (error as Rolldown.BundleError).errors?.[0] ?? (error as Rolldown.RolldownError);
  const headline = stripVTControlCharacters(message).split('\n')[0];
  return loc?.file ? `${loc.file}:${loc.line}: ${headline}` : headline;
}
