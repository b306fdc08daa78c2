// What a build leaves on disk, and where.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Deployable } from '../../channel/chain.ts';
import type { Deployed, GameManifest, Manifest } from '../../channel/relay.ts';
import { hashOf } from '../editions/kept.ts';
import { BUILD_FOLDER } from '../files/package-paths.ts';
import { builtInNames, type GameFolder } from '../games/load-game.ts';
import { InputError } from '../terminal/errors.ts';
import type { Report } from './stage.ts';

/** A compiled contract, ready to deploy. */
export interface BuiltContract extends Deployable, Deployed {
  readonly name: string;
  /** Of an earlier edition. Any chain with a game of that edition has it already. */
  readonly isEarlier?: boolean;
}

export interface BuiltReferee {
  referee: BuiltContract;
  libraries: BuiltContract[];
}

export interface BuiltGame extends BuiltReferee, Pick<GameManifest, 'keys'> {}

export function placeOf({ address, codeHash }: Deployed): Deployed {
  return { address, codeHash };
}

export function manifestOf({ referee, libraries, keys }: GameManifest): GameManifest {
  return { referee: placeOf(referee), libraries: libraries.map(placeOf), keys };
}

export function editionIdOf({ name }: GameFolder, { referee, keys }: GameManifest): string {
  return `${name}.${hashOf(`${referee.address},${keys}`).slice(0, 12)}`;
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
