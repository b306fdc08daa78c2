import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Deployable } from '../../channel/chain/deploy.ts';
import type { Deployed, Manifest } from '../../channel/model/manifest.ts';
import { BUILD_FOLDER, RUNS_FROM_SOURCE } from '../files/package-paths.ts';
import { builtInGames, builtInNames, type GameFolder } from '../games/load-game.ts';
import { InputError } from '../terminal/errors.ts';
import type { Report } from './stage.ts';

/** A compiled contract, ready to deploy. */
export interface BuiltContract extends Deployable, Deployed {
  readonly name: string;
}

/** All that a server needs for a set of games. */
export interface Site {
  manifest: Manifest;
  /** Each after those that it calls. */
  contracts: BuiltContract[];
  pagesFolder?: string;
}

export interface SiteOptions {
  /** `false` leaves out the page. */
  pages?: boolean;
  report?: Report;
}

/** Builds what is stale. The compiled command takes the package's own build as it is, and never writes there. */
export async function loadSite(games: GameFolder[], options: SiteOptions = {}): Promise<Site> {
  if (RUNS_FROM_SOURCE || games.some((game) => !game.builtIn)) {
    return (await import('./build-site.ts')).buildSite(games, options);
  }
  const folder = siteFolder(builtInGames());
  return {
    manifest: readBuilt(join(folder, 'manifest.json')),
    contracts: readBuilt(join(folder, 'deployments.json')),
    pagesFolder: options.pages === false ? undefined : join(folder, 'web'),
  };
}

/** Where the manifest and the page of this set of games go. */
export function siteFolder(games: GameFolder[]): string {
  const names = games.map((game) => game.name).join('+');
  const outside = games.find((game) => !game.builtIn);
  if (outside) return games.length === 1 ? outside.buildFolder : join(outside.buildFolder, 'with', names);
  return names === builtInNames().join('+') ? BUILD_FOLDER : join(BUILD_FOLDER, 'only', names);
}

export function readBuilt<Value>(file: string): Value {
  if (!existsSync(file))
    throw new InputError(`${file} is missing. Run "npm run build", or install the package again.`);
  return JSON.parse(readFileSync(file, 'utf8'));
}
