// Editions that a build keeps by itself, in its own folder, so that an author's test games outlast each change.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BuiltGame } from '../build/built.ts';
import { buildCircuits } from '../build/circuits.ts';
import { CONTRACTS_FILE, OPENINGS_FILE, readReferee, refereeFolder } from '../build/contracts.ts';
import { withImports } from '../build/source-files.ts';
import type { Report } from '../build/stage.ts';
import { withLock } from '../files/lock.ts';
import type { GameFolder } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import { keepEdition } from './keep.ts';
import { draftsFolder } from './kept.ts';
import { snapshot } from './snapshot.ts';

const KEPT_DRAFTS = 50;

export async function keepDraft(
  game: GameFolder,
  built: BuiltGame | Promise<BuiltGame>,
  report?: Report,
): Promise<void> {
  const edition = await snapshot(game, built, report);
  await withLock(join(game.buildFolder, '.locks', 'editions'), async () =>
    keepEdition(draftsFolder(game), edition, (others) => others.slice(0, KEPT_DRAFTS - 1)),
  );
}

/** Version 0.1.0 kept no editions. Its referee is still there, and the rules are its own unless they are newer. */
export async function keepFirstVersionsBuild(game: GameFolder, report?: Report): Promise<void> {
  const contracts = join(refereeFolder(game), CONTRACTS_FILE);
  if (!existsSync(contracts) || existsSync(join(refereeFolder(game), OPENINGS_FILE))) return;
  const builtAt = statSync(contracts).mtimeMs;
  if (withImports([join(game.folder, 'rules.ts')]).some((file) => statSync(file).mtimeMs > builtAt)) return;
  const keys = await buildCircuits(game, (await loadKit(game)).game, report);
  await keepDraft(game, { ...readReferee(game), keys }, report);
}
