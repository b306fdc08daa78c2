import type { Bot, Game, GameKit, Secrets } from '../src/index.ts';
import type { Prover } from '../src/proving/prover.ts';
import type { Report } from './build/stage.ts';
import { UsageError } from './errors.ts';
import { type GameFolder, type GamePart, importGamePart } from './load-game.ts';

export async function loadPart<Part>(game: GameFolder, part: GamePart): Promise<Part | undefined> {
  return (await importGamePart<{ default?: Part }>(game, part))?.default;
}

export async function loadKit(folder: GameFolder): Promise<GameKit> {
  const [game, secrets] = await Promise.all([
    loadPart<Game>(folder, 'rules'),
    loadPart<Secrets>(folder, 'secrets'),
  ]);
  if (!game?.position)
    throw new UsageError(`The rules.ts of ${folder.name} has no game; add "export default defineGame({…})".`);
  return { game, secrets };
}

export async function loadBot(folder: GameFolder): Promise<Bot> {
  const bot = await loadPart<Bot>(folder, 'bot');
  if (!bot) throw new UsageError(`${folder.name} has no bot; add a bot.ts.`);
  return bot;
}

/** Builds the game's circuits if they are stale. A game without any loads no prover. */
export async function loadGameProver(
  folder: GameFolder,
  { circuits }: Game,
  report?: Report,
): Promise<Prover | undefined> {
  if (Object.keys(circuits).length === 0) return undefined;
  const [{ buildCircuits, circuitsFolder }, { loadProver }] = await Promise.all([
    import('./build/circuits.ts'),
    import('../src/proving/node-prover.ts'),
  ]);
  await buildCircuits(folder, report);
  return loadProver(circuits, circuitsFolder(folder));
}
