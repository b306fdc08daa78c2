import { join } from 'node:path';
import { withLoader } from '../editions/manifest-loader.ts';
import { RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import { builtInGames, type GameFolder } from '../games/load-game.ts';
import { readBuilt, type Site, type SiteOptions, siteFolder } from './built.ts';

/** Builds what is stale. The compiled command takes the package's own build as it is, and never writes there. */
export async function loadSite(games: GameFolder[], options: SiteOptions = {}): Promise<Site> {
  if (RUNS_FROM_SOURCE || games.some((game) => !game.builtIn)) {
    const site = await (await import('./build-site.ts')).buildSite(games, options);
    return { ...site, manifest: withLoader(site.manifest, games) };
  }
  const folder = siteFolder(builtInGames());
  return {
    manifest: withLoader(readBuilt(join(folder, 'manifest.json')), builtInGames()),
    contracts: readBuilt(join(folder, 'deployments.json')),
    pagesFolder: options.pages === false ? undefined : join(folder, 'web'),
  };
}
