import { basename } from 'node:path';
import { MAX_PACKED_BYTES } from '../../channel/relay.ts';
import {
  type Bot,
  blank,
  encode,
  type Game,
  type GameKit,
  generalBot,
  generalNotation,
  kitOf,
  type Notation,
  type Secrets,
} from '../../src/index.ts';
import type { Prover } from '../../src/proving/node.ts';
import type { Report } from '../build/stage.ts';
import { InputError, UsageError } from '../terminal/errors.ts';
import { type GameFolder, type GamePart, type GameSource, importGamePart } from './load-game.ts';

export async function loadPart<Part>(game: GameSource, part: GamePart): Promise<Part | undefined> {
  return (await importGamePart<{ default?: Part }>(game, part))?.default;
}

/** A larger state or input would fit no message between seats, and no transcript. */
function requireSmallEnough({ name, position, stepInput }: Game): void {
  const sizes = {
    state: encode(position, blank(position)).length,
    input: encode(stepInput, blank(stepInput)).length,
  };
  for (const [schema, bytes] of Object.entries(sizes)) {
    if (bytes <= MAX_PACKED_BYTES) continue;
    throw new InputError(
      `The ${schema} of ${name} takes ${bytes} bytes with the engine's own fields, and the limit is ${MAX_PACKED_BYTES} (32 KiB). Use shorter arrays or narrower ranges in its schema.`,
    );
  }
}

export async function loadKit(folder: GameSource): Promise<GameKit> {
  const [game, secrets] = await Promise.all([
    loadPart<Game>(folder, 'rules'),
    loadPart<Secrets>(folder, 'secrets'),
  ]);
  if (!game?.position)
    throw new UsageError(
      `The rules.ts of ${basename(folder.folder)} has no game; add "export default defineGame({…})".`,
    );
  requireSmallEnough(game);
  return kitOf({ game, secrets });
}

export async function loadBot(folder: GameSource): Promise<Bot> {
  return (await loadPart<Bot>(folder, 'bot')) ?? generalBot(await loadKit(folder));
}

export async function loadNotation(folder: GameSource): Promise<Notation> {
  return (await loadPart<Notation>(folder, 'notation')) ?? generalNotation((await loadKit(folder)).game);
}

/** Builds the game's circuits if they are stale. A game without any loads no prover. */
export async function loadGameProver(
  folder: GameFolder,
  game: Game,
  report?: Report,
): Promise<Prover | undefined> {
  if (Object.keys(game.circuits).length === 0) return undefined;
  const [{ buildCircuits, circuitsFolder }, { loadProver }] = await Promise.all([
    import('../build/circuits.ts'),
    import('../../src/proving/node.ts'),
  ]);
  await buildCircuits(folder, game, report);
  return loadProver(game.circuits, circuitsFolder(folder));
}
