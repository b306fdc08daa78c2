import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Edition, LoadedEdition } from '../../channel/relay.ts';
import type { GameFolder } from '../games/load-game.ts';
import { loadBot, loadKit } from '../games/load-kit.ts';
import { InputError } from '../terminal/errors.ts';
import { type KeptEdition, keptEditions } from './kept.ts';

export function findEdition(games: readonly GameFolder[], { id }: Edition): KeptEdition {
  const kept = games.flatMap(keptEditions).find((edition) => edition.id === id);
  if (!kept)
    throw new InputError(`The edition ${id} is no longer kept. Restore its game's "editions" folder.`);
  return kept;
}

export async function loadEdition(kept: KeptEdition): Promise<LoadedEdition> {
  const kit = await loadKit(kept);
  return {
    kit,
    async loadProver() {
      if (!kept.circuits) return undefined;
      const { loadProver } = await import('../../src/proving/node.ts');
      return loadProver(kit.game.circuits, await readFile(join(kept.folder, kept.circuits)));
    },
    choose: async (known, level) => (await loadBot(kept)).choose(known, level, Math.random),
  };
}
