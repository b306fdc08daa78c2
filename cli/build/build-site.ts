import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Edition, GameManifest, Manifest } from '../../channel/relay.ts';
import { keepDraft } from '../editions/drafts.ts';
import { type KeptEdition, keptEditions, requireWhole } from '../editions/kept.ts';
import { writeIfChanged } from '../files/write-if-changed.ts';
import type { GameFolder } from '../games/load-game.ts';
import { UsageError } from '../terminal/errors.ts';
import { buildGame, withOwnName } from './build-game.ts';
import {
  type BuiltContract,
  editionIdOf,
  manifestOf,
  placeOf,
  type Site,
  type SiteOptions,
  siteFolder,
} from './built.ts';
import { buildAdjudicator } from './contracts.ts';
import { buildPages } from './pages.ts';

/** Runs every stale stage for a set of games, and writes their manifest. */
export async function buildSite(
  folders: GameFolder[],
  { pages = true, report }: SiteOptions = {},
): Promise<Site> {
  const games = await Promise.all(folders.map(withOwnName));
  const adjudicator = await buildAdjudicator(report);
  const contracts = [adjudicator];
  const byName: Record<string, GameManifest> = {};
  const editions: KeptEdition[] = [];
  for (const game of games) {
    if (Object.hasOwn(byName, game.name))
      throw new UsageError(`Two games are named ${game.name}. Leave one out.`);
    const built = await buildGame(game, report);
    if (pages && !game.builtIn) await keepDraft(game, built, report);
    contracts.push(...built.libraries, built.referee);
    byName[game.name] = manifestOf(built);
    const newest = editionIdOf(game, built);
    editions.push(...keptEditions(game).filter(({ id }) => id !== newest));
  }
  editions.forEach(requireWhole);
  contracts.push(...editions.filter(({ isDraft }) => !isDraft).flatMap(contractsOf));

  const folder = siteFolder(folders);
  const manifest: Manifest = {
    version: 1,
    adjudicator: placeOf(adjudicator),
    libraries: [],
    games: byName,
    editions: editions.map(listed),
  };
  const site = {
    manifest,
    contracts: contracts.filter(
      ({ address }, at) => contracts.findIndex((other) => other.address === address) === at,
    ),
    pagesFolder: pages ? join(folder, 'web') : undefined,
  };
  if (site.pagesFolder) await buildPages({ manifest, games, editions }, site.pagesFolder, report);
  for (const [name, value] of Object.entries({ manifest, deployments: site.contracts }))
    writeIfChanged(join(folder, `${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
  return site;
}

function listed({ id, game, isDraft, ...edition }: KeptEdition): Edition {
  return { id, game, isDraft, ...manifestOf(edition) };
}

function contractsOf({ id, folder, contracts }: KeptEdition): BuiltContract[] {
  const built: BuiltContract[] = JSON.parse(`${gunzipSync(readFileSync(join(folder, contracts)))}`);
  return built.map((contract) => ({ ...contract, name: `${contract.name} (${id})`, isEarlier: true }));
}
