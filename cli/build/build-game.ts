import { keepDraft, keepFirstVersionsBuild } from '../editions/drafts.ts';
import type { GameFolder } from '../games/load-game.ts';
import { loadKit } from '../games/load-kit.ts';
import type { BuiltGame } from './built.ts';
import { buildCircuits } from './circuits.ts';
import { buildReferee } from './contracts.ts';
import { allStages, type Report } from './stage.ts';

/** Terms name a game as its rules do, which for an outside game need not be as its folder does. */
export async function withOwnName(folder: GameFolder): Promise<GameFolder> {
  return folder.builtIn ? folder : { ...folder, name: (await loadKit(folder)).game.name };
}

/** Builds whatever is stale of a game's referee and circuits. `isDrafted` keeps the result as a draft. */
export async function buildGame(
  game: GameFolder,
  report?: Report,
  { isDrafted = false } = {},
): Promise<BuiltGame> {
  if (!game.builtIn) await keepFirstVersionsBuild(await withOwnName(game), report);
  const building = allStages([
    buildReferee(game, report),
    loadKit(game).then((kit) => buildCircuits(game, kit.game, report)),
  ]).then(([referee, keys]): BuiltGame => ({ ...referee, keys }));
  const [built] = await allStages([building, isDrafted && keepDraft(game, building, report)]);
  return built;
}
