import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Edition } from '../../channel/relay.ts';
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
import type { Compiled } from './page-plugin.ts';
import { buildPages } from './pages.ts';
import { allStages } from './stage.ts';

/** Runs every stale stage for a set of games, and writes their manifest. */
export async function buildSite(
  folders: GameFolder[],
  { pages = true, report }: SiteOptions = {},
): Promise<Site> {
  const games = await Promise.all(folders.map(withOwnName));
  const twin = games.find(({ name }, at) => games.findIndex((other) => other.name === name) < at);
  if (twin) throw new UsageError(`Two games are named ${twin.name}. Leave one out.`);
  const folder = siteFolder(folders);
  const pagesFolder = pages ? join(folder, 'web') : undefined;
  // The page is bundled while solc runs: only its last steps need the manifest.
  const compiling = compileSite(games, { pages, report });
  const [{ manifest, contracts }] = await allStages([
    compiling,
    pagesFolder && buildPages({ games, compiled: compiling }, pagesFolder, report),
  ]);
  for (const [name, value] of Object.entries({ manifest, deployments: contracts }))
    writeIfChanged(join(folder, `${name}.json`), `${JSON.stringify(value, null, 2)}\n`);
  return { manifest, contracts, pagesFolder };
}

async function compileSite(games: GameFolder[], { pages, report }: SiteOptions): Promise<Site & Compiled> {
  const [adjudicator, ...built] = await allStages([
    buildAdjudicator(report),
    ...games.map((game) => buildGame(game, report, { isDrafted: pages && !game.builtIn })),
  ]);
  const editions = games.flatMap((game, at) =>
    keptEditions(game).filter(({ id }) => id !== editionIdOf(game, built[at])),
  );
  editions.forEach(requireWhole);
  const contracts = [
    adjudicator,
    ...built.flatMap(({ libraries, referee }) => [...libraries, referee]),
    ...editions.filter(({ isDraft }) => !isDraft).flatMap(contractsOf),
  ];
  return {
    manifest: {
      version: 1,
      adjudicator: placeOf(adjudicator),
      libraries: [],
      games: Object.fromEntries(games.map(({ name }, at) => [name, manifestOf(built[at])])),
      editions: editions.map(listed),
    },
    contracts: contracts.filter(
      ({ address }, at) => contracts.findIndex((other) => other.address === address) === at,
    ),
    editions,
  };
}

function listed({ id, game, isDraft, ...edition }: KeptEdition): Edition {
  return { id, game, isDraft, ...manifestOf(edition) };
}

function contractsOf({ id, folder, contracts }: KeptEdition): BuiltContract[] {
  const built: BuiltContract[] = JSON.parse(`${gunzipSync(readFileSync(join(folder, contracts)))}`);
  return built.map((contract) => ({ ...contract, name: `${contract.name} (${id})`, isEarlier: true }));
}
