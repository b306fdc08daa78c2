import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Deployed, GameManifest, Manifest } from '../../channel/relay.ts';
import type { GameFolder } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { UsageError } from '../terminal/errors.ts';
import { type Site, type SiteOptions, siteFolder } from './built.ts';
import { buildCircuits } from './circuits.ts';
import { buildAdjudicator, buildReferee } from './contracts.ts';
import { buildPages } from './pages.ts';

/** Runs every stale stage for a set of games, and writes their manifest. */
export async function buildSite(
  folders: GameFolder[],
  { pages = true, report }: SiteOptions = {},
): Promise<Site> {
  const games = await Promise.all(folders.map(withOwnName));
  const adjudicator = await buildAdjudicator(report);
  const contracts = new Map([[adjudicator.address, adjudicator]]);
  const byName: Record<string, GameManifest> = {};
  for (const game of games) {
    if (Object.hasOwn(byName, game.name))
      throw new UsageError(`Two games are named ${game.name}. Leave one out.`);
    const { referee, libraries } = await buildReferee(game, report);
    const keys = await buildCircuits(game, (await loadKit(game)).game.circuits, report);
    for (const contract of [...libraries, referee]) contracts.set(contract.address, contract);
    byName[game.name] = { referee: placeOf(referee), libraries: libraries.map(placeOf), keys };
  }

  const folder = siteFolder(folders);
  const manifest: Manifest = { version: 1, adjudicator: placeOf(adjudicator), libraries: [], games: byName };
  const site = {
    manifest,
    contracts: [...contracts.values()],
    pagesFolder: pages ? join(folder, 'web') : undefined,
  };
  if (site.pagesFolder) await buildPages(games, manifest, site.pagesFolder, report);
  writeIfChanged(join(folder, 'manifest.json'), manifest);
  writeIfChanged(join(folder, 'deployments.json'), site.contracts);
  return site;
}

/** Terms name a game as its rules do, which for an outside game need not be as its folder does. */
async function withOwnName(folder: GameFolder): Promise<GameFolder> {
  return folder.builtIn ? folder : { ...folder, name: (await loadKit(folder)).game.name };
}

function placeOf({ address, codeHash }: Deployed): Deployed {
  return { address, codeHash };
}

function writeIfChanged(file: string, value: unknown): void {
  const text = `${JSON.stringify(value, null, 2)}\n`;
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.${process.pid}`, text);
  renameSync(`${file}.${process.pid}`, file);
}
