import { connectChain } from '../chain/connect.ts';
import { ClientError } from '../model/client-error.ts';
import { DEVNET_ID } from '../model/limits.ts';
import type { ChainAccess, Server } from '../model/server-config.ts';
import type { TableRecord } from '../model/table-record.ts';
import type { Platform, Venue } from '../table/platform.ts';
import { ledgerFor } from '../table/runner/ledger.ts';
import { findServer, tableHeaders } from './server.ts';

export function accessOf(
  { url, config }: Server,
  headers: ChainAccess['headers'] = {},
): ChainAccess | undefined {
  const { chain } = config;
  if (!chain) return undefined;
  return {
    id: chain.id,
    rpc: url + chain.rpc,
    faucet: chain.faucet ? url + chain.faucet : undefined,
    headers,
  };
}

/** Another's server could lie about a chain with real money, so it has a say only about its own devnet. */
function trustedAccess(
  own: Server | undefined,
  server: Server,
  chainId?: number,
  secret?: Uint8Array,
): ChainAccess | undefined {
  const isForeignDevnet = chainId === DEVNET_ID && server.url !== own?.url;
  const access = isForeignDevnet ? accessOf(server, tableHeaders(secret)) : own && accessOf(own);
  return access?.id === chainId ? access : undefined;
}

/** `chainId` is the server's chain, unless a game's terms have fixed it. */
export function venueAt(
  platform: Platform,
  server: Server | undefined,
  secret?: Uint8Array,
  chainId = server?.config.chain?.id,
): Venue {
  const access = server && trustedAccess(platform.server, server, chainId, secret);
  return {
    server,
    ledger: access && {
      access,
      chain: connectChain({ rpcUrl: access.rpc, headers: access.headers, chainId: access.id }),
    },
  };
}

function devnetOf({ config }: Server): string | null | undefined {
  return config.chain?.devnetId;
}

function hasSameChain(first: Server, second: Server): boolean {
  return first.config.chain?.id === second.config.chain?.id && devnetOf(first) === devnetOf(second);
}

/**
 * Where a stored game's server is today. It may have come back at another address: as this client's own, or as
 * the one that a link to the table names. A devnet's identity is public, so no stranger's copy of it can take a
 * game from a server that still answers.
 */
export async function serverOf(
  { server: own }: Platform,
  { meeting, lobby }: TableRecord,
  known: Server,
  linked?: Server,
): Promise<Server> {
  const isLinked = linked && hasSameChain(linked, known);
  // With no devnet a server is only a relay, and is trusted for nothing.
  if (isLinked && !devnetOf(known)) return linked;
  const isOwn = own && hasSameChain(own, known);
  if (isOwn && own.url === known.url) return own;
  const there = await findServer(known.url, meeting?.secret);
  if (there && hasSameChain(there, known)) return there;
  // Nothing identifies a server that has no devnet, but a host's table was at the host's own.
  if (isOwn && (devnetOf(known) || lobby)) return own;
  return isLinked ? linked : (there ?? known);
}

/** The venue of a stored game as it is today, or as it was if its server does not answer. */
export async function venueOf(platform: Platform, record: TableRecord, linked?: Server): Promise<Venue> {
  const {
    server,
    meeting,
    proposal: { chainId },
    swept,
  } = record;
  if (!server) return {};
  const today = await serverOf(platform, record, server, linked);
  const venue = venueAt(platform, today, meeting?.secret, chainId);
  const ledger = ledgerFor(venue, { chainId });
  const [then, now] = [server, today].map(devnetOf);
  if (ledger?.access.id === DEVNET_ID && !swept && then && now && then !== now) {
    const remedy = 'Start the server with its old data, or delete the game.';
    throw new ClientError('wiped', `The devnet of this game was wiped, and its stakes with it. ${remedy}`);
  }
  return venue;
}
