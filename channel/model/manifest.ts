import type { Address, Hex } from 'viem';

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

/** What this build expects on chain. A client checks terms against it before it signs anything. */
export interface Manifest {
  readonly version: 1;
  readonly adjudicator: Deployed;
  /** Contracts that the adjudicator calls. */
  readonly libraries: readonly Deployed[];
  readonly games: Readonly<Record<string, GameManifest>>;
}
