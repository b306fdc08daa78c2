/** What a server answers to `GET config.json`. Paths are relative to that URL. */
export interface ServerConfig {
  version: typeof SERVER_CONFIG_VERSION;
  /** `null` on a server that is only a relay. */
  chain: {
    id: number;
    rpc: string;
    /** `POST {address}` adds ether, and answers `{balance}` in wei or `{error}`. `null` off the devnet. */
    faucet: string | null;
    /** Changes when the devnet is wiped, which its chain id does not. `null` off the devnet. */
    devnetId: string | null;
  } | null;
  iceServers: IceServer[];
  /** True when no other machine can open this server's links. */
  loopbackOnly: boolean;
}

export interface IceServer {
  urls: string;
  username?: string;
  credential?: string;
}

export const SERVER_CONFIG_VERSION = 1;

/** A page from another origin sends the room id of one of the server's tables in this header. */
export const TABLE_TOKEN_HEADER = 'x-table-token';

export interface Server {
  /** Ends in a slash. */
  readonly url: string;
  readonly config: ServerConfig;
}

/** How a table's chain is reached. The URLs are absolute. */
export interface ChainAccess {
  readonly id: number;
  readonly rpc: string;
  readonly faucet?: string;
  /** To send with each request. They hold the table's token where the server is not this client's own. */
  readonly headers: Readonly<Record<string, string>>;
}
