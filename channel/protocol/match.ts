import type { Game } from '../../src/index.ts';
import { readBigint } from '../../src/schema/words.ts';
import { channelId } from '../model/digests.ts';
import type { Terms } from '../model/terms.ts';

/** A game under its terms. */
export interface Match {
  readonly game: Game;
  readonly terms: Terms;
  readonly id: Uint8Array;
  /** The id as the rules see it. */
  readonly number: bigint;
}

export function matchOf(game: Game, terms: Terms): Match {
  const id = channelId(terms);
  return { game, terms, id, number: readBigint(id, 0, 32) };
}
