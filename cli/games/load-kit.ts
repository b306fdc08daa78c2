import {
  type Bot,
  type Game,
  type GameKit,
  generalBot,
  generalNotation,
  type Notation,
  type Secrets,
} from '../../src/index.ts';
import type { Prover } from '../../src/proving/node.ts';
import type { Report } from '../build/stage.ts';
import { UsageError } from '../terminal/errors.ts';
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
  return (await loadPart<Bot>(folder, 'bot')) ?? generalBot(await loadKit(folder));
}

export async function loadNotation(folder: GameFolder): Promise<Notation> {
  return (await loadPart<Notation>(folder, 'notation')) ?? generalNotation((await loadKit(folder)).game);
}

/** Builds the game's circuits if they are stale. A game without any loads no prover. */
export async function loadGameProver(
  folder: GameFolder,
  { circuits }: Game,
  report?: Report,
): Promise<Prover | undefined> {
  if (Object.keys(circuits).length === 0) return undefined;
  const [{ buildCircuits, circuitsFolder }, { loadProver }] = await Promise.all([
    import('../build/circuits.ts'),
    import('../../src/proving/node.ts'),
  ]);
  await buildCircuits(folder, circuits, report);
  return loadProver(circuits, circuitsFolder(folder));
}
