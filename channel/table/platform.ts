import type { BotLevel, GameKit, Knowledge } from '../../src/index.ts';
import type { Prover } from '../../src/proving/prover.ts';
import type { Chain } from '../chain/connect.ts';
import type { Manifest } from '../model/manifest.ts';
import type { Purse } from '../model/purse.ts';
import type { ChainAccess, Server } from '../model/server-config.ts';
import type { Awaitable, Ed25519 } from '../model/signing/ed25519.ts';
import type { PeerConstructor } from '../network/peer.ts';
import type { Store } from '../store/table-store.ts';

/** What a client needs from the place where it runs. */
export interface Platform<Kit extends GameKit = GameKit> {
  readonly store: Store;
  readonly ed25519: Ed25519;
  readonly manifest: Manifest;
  /** The server that hosts this client's tables. Without one, it hosts local and pasted games only. It is read at each use. */
  readonly server?: Server;
  readonly WebSocket: typeof WebSocket;
  /** simple-peer's constructor. Without it, everything goes through the relay. */
  readonly Peer?: PeerConstructor;
  /** Pays stakes and gas on that chain, and receives the winnings. Asked again for each game. */
  purse?(chain: ChainAccess): Awaitable<Purse>;
  /** A loader rejects with a `ClientError` of the code `unreachable` to be tried again. Anything else is a bug. */
  loadKit(game: string): Promise<Kit>;
  /** Called only for a game with circuits. Spectators use it to verify. */
  loadProver?(game: string): Promise<Prover | undefined>;
  chooseForBot?(game: string, known: Knowledge, level: BotLevel): unknown;
  /** Seconds after which a bot in a game with a chain claims it from seats that keep it waiting. */
  readonly botPatience?: number;
}

/** The server that a table meets at, and the chain that this client trusts for it. */
export interface Venue {
  readonly server?: Server;
  readonly ledger?: Ledger;
}

export interface Ledger {
  readonly access: ChainAccess;
  readonly chain: Chain;
}
