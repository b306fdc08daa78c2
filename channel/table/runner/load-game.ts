import type { BotLevel, Knowledge } from '../../../src/index.ts';
import { kitOf } from '../../../src/index.ts';
import { ClientError } from '../../model/client-error.ts';
import { type EditionName, earlierEdition } from '../../model/edition.ts';
import type { LoadedEdition } from '../../model/manifest.ts';
import type { StartedRecord } from '../../model/table-record.ts';
import type { SessionParts } from '../../session/session.ts';
import { namesNewest } from '../life/checks.ts';
import type { Platform } from '../platform.ts';

export interface GameParts extends Pick<SessionParts, 'kit' | 'prover'> {
  chooseForBot(known: Knowledge, level: BotLevel): unknown;
}

async function loadNewest(platform: Platform, game: string): Promise<LoadedEdition> {
  return {
    kit: kitOf(await platform.loadKit(game)),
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

export function withoutTableKeys(): ClientError {
  return new ClientError(
    'usage',
    "This table has keys of its own. Give the client a prover with `ceremony` and `withKeys`, as the package's are.",
  );
}

/** Loads one table's edition, once. */
export type GameLoader = (proposal: EditionName) => Promise<GameParts>;

export function gameLoader(platform: Platform): GameLoader {
  let loading: Promise<GameParts> | undefined;
  return (proposal) => {
    loading ??= loadGame(platform, proposal).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

/** The game with the prover of the keys that the terms name. */
export async function withTableKeys(game: GameParts, { start, keys }: StartedRecord): Promise<GameParts> {
  const { deltas, keyHashes } = start.terms;
  if (!deltas) return game;
  if (!game.prover?.withKeys) throw withoutTableKeys();
  return { ...game, prover: await game.prover.withKeys({ deltas, keyHashes }, keys) };
}
