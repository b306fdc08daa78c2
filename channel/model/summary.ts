import type { Options, Seat } from '../../src/index.ts';
import type { Ending, Phase } from './ending.ts';
import type { Standing } from './standing.ts';

/** A game is `running` until its money is back in the purse. `moved`: exported to another device. */
export type GameStatus = 'waiting' | 'running' | 'finished' | 'moved';

/** One line of the list of games. It may lag behind the game by a moment, and nothing signed rests on it. */
export interface GameSummary {
  readonly version: 2;
  /** Sorts by age. */
  readonly id: string;
  /** Empty for a local game. */
  readonly room: string;
  readonly status: GameStatus;
  readonly game: string;
  readonly options: Options;
  readonly chainId: number;
  readonly stake: bigint;
  /** By seat; empty for an open seat. */
  readonly names: readonly string[];
  /** The seats that people play at this client. */
  readonly mine: readonly Seat[];
  /** Milliseconds since 1970, like `deadline`. */
  readonly created: number;
  readonly phase?: Phase;
  readonly turn: number;
  readonly myTurn: boolean;
  /** When the time to fund, refute or move runs out. */
  readonly deadline?: number;
  /** Set only once nothing can change it. */
  readonly ending?: Ending;
  /** Wei that the adjudicator holds for this client's seats. */
  readonly owed: bigint;
  /** As of the last time that the table was open. */
  readonly standing: Standing;
}

/** Version 1 has no standing, and its `ending` may be one that was only being signed. */
export type StoredSummary =
  GameSummary | (Omit<GameSummary, 'version' | 'standing'> & { readonly version: 1 });

export interface GameQuery {
  readonly status?: GameStatus;
  /** The last id of the page before. */
  readonly before?: string;
  /** Default: 20. */
  readonly limit?: number;
}
