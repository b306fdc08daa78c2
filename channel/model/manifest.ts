import type { Address, Hex } from 'viem';
import type { BotLevel, GameKit, Knowledge } from '../../src/index.ts';
import type { Prover } from '../../src/proving/prover.ts';

/** A contract of this build. Its address follows from its code, so it is the same on every chain. */
export interface Deployed {
  readonly address: Address;
  /** keccak-256 of the code at that address. */
  readonly codeHash: Hex;
}

export interface GameManifest {
  readonly referee: Deployed;
  /** Contracts that the referee calls. */
  readonly libraries: readonly Deployed[];
  /** Each circuit's verifying key in the adjudicator's layout, in the order of the game's `circuits`. */
  readonly keys: readonly Hex[];
}

/** A game as it once was. Stored games and transcripts go on under it, and no new game starts. */
export interface Edition extends GameManifest {
  /** The game's name, a dot, and a hash of the referee and the keys. */
  readonly id: string;
  readonly game: string;
  /** An author's build that was served, and never released. */
  readonly isDraft?: boolean;
}

/** All that a client needs of an edition. Its functions are called on their own. */
export interface LoadedEdition {
  readonly kit: GameKit;
  /** Called only for a game with circuits. */
  loadProver(): Promise<Prover | undefined>;
  choose(known: Knowledge, level: BotLevel): unknown;
}

/** What this build expects on chain. A client checks terms against it before it signs anything. */
export interface Manifest {
  readonly version: 1;
  readonly adjudicator: Deployed;
  /** Contracts that the adjudicator calls. */
  readonly libraries: readonly Deployed[];
  /** The newest edition of each game. */
  readonly games: Readonly<Record<string, GameManifest>>;
  /** The earlier ones that this build keeps, newest first. */
  readonly editions?: readonly Edition[];
  /** It rejects as the platform's loaders do. A manifest that was read from JSON has none. */
  loadEdition?(edition: Edition): Promise<LoadedEdition>;
}
