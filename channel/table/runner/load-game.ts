import type { BotLevel, Knowledge } from '../../../src/index.ts';
import { ClientError } from '../../model/client-error.ts';
import { type EditionName, earlierEdition } from '../../model/edition.ts';
import type { LoadedEdition } from '../../model/manifest.ts';
import type { SessionParts } from '../../session/session.ts';
import { namesNewest } from '../life/checks.ts';
import type { Platform } from '../platform.ts';

export interface GameParts extends Pick<SessionParts, 'kit' | 'prover'> {
  chooseForBot(known: Knowledge, level: BotLevel): unknown;
}

async function loadNewest(platform: Platform, game: string): Promise<LoadedEdition> {
  return {
    kit: await platform.loadKit(game),
    async loadProver() {
      if (platform.loadProver) return platform.loadProver(game);
      throw new ClientError('usage', 'This game has circuits. Give the client `loadProver`.');
    },
    choose: (known, level) => platform.chooseForBot?.(game, known, level),
  };
}

/** The edition that the terms name, and never another. */
export async function loadEdition(platform: Platform, terms: EditionName): Promise<LoadedEdition> {
  const { manifest } = platform;
  if (namesNewest(manifest, terms)) return loadNewest(platform, terms.game);
  const earlier = earlierEdition(manifest, terms);
  if (earlier && manifest.loadEdition) return manifest.loadEdition(earlier);
  throw new ClientError(
    'other-rules',
    earlier
      ? 'This game began under an earlier edition of its rules. Nothing was signed. Give the manifest `loadEdition`.'
      : 'This game has rules that this version of Countersign lacks, perhaps newer ones. Nothing was signed. Reload the page, or update the package.',
  );
}

export async function loadGame(platform: Platform, terms: EditionName): Promise<GameParts> {
  const { kit, loadProver, choose } = await loadEdition(platform, terms);
  const hasCircuits = Object.keys(kit.game.circuits).length > 0;
  return { kit, prover: hasCircuits ? await loadProver() : undefined, chooseForBot: choose };
}
