import { createServer } from 'node:http';
import { join } from 'node:path';
import {
  BUILD_STATUS_FILE,
  type BuildStatus,
  type IceServer,
  SERVER_CONFIG_VERSION,
  type ServerConfig,
} from '../../channel/relay.ts';
import type { Site } from '../build/built.ts';
import { connectChainNode } from '../devnet/chain-node.ts';
import { type Devnet, startDevnet } from '../devnet/devnet.ts';
import { ensureDeployed } from '../devnet/ensure-deployed.ts';
import { openMail } from '../mail/open-mail.ts';
import type { Quotas } from '../mail/quotas.ts';
import { describeError } from '../terminal/errors.ts';
import { hostChecker, isLoopback } from './caller.ts';
import { withEarlierAssets } from './earlier-assets.ts';
import { faucet } from './faucet.ts';
import { HttpError } from './json-exchange.ts';
import { listen } from './listen.ts';
import { mailDesk } from './mail-desk.ts';
import { startRelay } from './relay.ts';
import { attachRoutes, type Routes } from './routes.ts';
import { rpcProxy } from './rpc-proxy.ts';
import { isOpenOnShards, watchShards } from './shards.ts';
import { readStaticFiles } from './static-files.ts';
import { tableTokens } from './table-tokens.ts';

export interface ServerOptions {
  port: number;
  /** An address or a name to listen on, or `true` for all of this machine's addresses. Default: loopback. */
  host?: string | true;
  /** The pages and contracts. Without it the server is only a relay. */
  site?: Site;
  /** Where the devnet and the mail are kept. Without it they end with the server. */
  data?: string;
  /** The URL of a Valkey or Redis server, to keep the mail there. */
  mail?: string;
  /** Replaces some of the default quotas. */
  mailQuotas?: Partial<Quotas>;
  /** Another chain, in place of the devnet. */
  rpc?: string;
  iceServers?: IceServer[];
  /** Where players reach the server, if by a name of its own or through a proxy. */
  publicUrl?: string;
  trustProxy?: boolean;
  /** The relays that share rooms behind one proxy. */
  relays?: string[];
  log?(line: string): void;
}

export interface RunningServer {
  /** Ends in a slash. */
  url: string;
  /** Where browsers reach the chain. */
  rpc: string | null;
  /** Where other machines can reach the server. */
  networkUrls: string[];
  devnet?: Devnet;
  /** Serves another build from now on, deploying what the chain lacks. */
  publish(site: Site): Promise<void>;
  /** Tells open pages how the build of an author's sources is doing. */
  announce(status: BuildStatus): void;
  stop(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 30_000;

/** Resolves once the server is ready. If it fails, nothing is left running. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { site, data, rpc, host, publicUrl, relays = [], log = () => {} } = options;
  const devnet = site && !rpc ? await startDevnet(data) : undefined;
  const chain = rpc ? await connectChainNode(rpc, log) : devnet;
  const mail = await openMail(options, log).catch(async (error) => {
    await devnet?.stop();
    throw error;
  });
  const relay = startRelay(mailDesk(mail.mailroom, isTable, log), log);
  const server = createServer({
    requestTimeout: REQUEST_TIMEOUT_MS,
    keepAliveTimeout: 2 * REQUEST_TIMEOUT_MS,
  });
  const publicNames = [typeof host === 'string' && host, publicUrl && new URL(publicUrl).hostname];
  const routes: Routes = {
    relay,
    files: new Map(),
    endpoints: new Map(),
    isOwnHost: hostChecker(publicNames.flatMap((name) => name || [])),
    isOpen,
    isTableToken: tableTokens(
      async (roomId) => relay.hasTable(roomId) || (await isOpenOnShards(relays, roomId)) || isOpen(roomId),
      site && data && join(data, 'table-tokens'),
    ),
    trustProxy: options.trustProxy ?? false,
    log,
  };

  const stopWatching = watchShards(relays, (shard) => {
    log(`relay ${shard} has started; ${relay.count().sockets} sockets here will reconnect`);
    relay.askToReconnect();
  });

  async function isOpen(roomId: string): Promise<boolean> {
    try {
      return relay.hasTable(roomId) || (await mail.mailroom.hasMail(roomId));
    } catch {
      throw new HttpError(503, "The server can't read its mail just now. Try again later.");
    }
  }

  async function isTable(roomId: string, client: string): Promise<boolean> {
    return (await isOpen(roomId)) || routes.isTableToken(roomId, client);
  }

  async function publish({ contracts, pagesFolder }: Site): Promise<void> {
    if (chain) await ensureDeployed(chain, contracts, log);
    if (!pagesFolder) return;
    const files = readStaticFiles(pagesFolder);
    routes.files = data ? withEarlierAssets(files, join(data, 'assets'), log) : files;
  }

  function announce(status: BuildStatus): void {
    routes.endpoints.set(`/${BUILD_STATUS_FILE}`, { method: 'GET', answer: async () => status });
  }

  async function stop(): Promise<void> {
    stopWatching();
    relay.stop();
    server.close();
    server.closeAllConnections();
    await Promise.all([devnet?.stop(), mail.close()]);
  }

  try {
    if (site) await publish(site);
    attachRoutes(server, routes);
    const { address, url, networkUrls } = await listen(server, options.port, host);
    server.on('error', (error) => log(`could not take a connection: ${describeError(error)}`));
    const config: ServerConfig = {
      version: SERVER_CONFIG_VERSION,
      chain: chain
        ? { id: chain.chainId, rpc: 'rpc', faucet: devnet ? 'faucet' : null, devnetId: devnet?.id ?? null }
        : null,
      iceServers: options.iceServers ?? [],
      loopbackOnly: isLoopback(address) && !publicUrl,
    };
    const { endpoints } = routes;
    endpoints.set('/config.json', { method: 'GET', answer: async () => config });
    if (chain) endpoints.set('/rpc', { method: 'POST', answer: rpcProxy(chain, log), forWallets: true });
    if (devnet) endpoints.set('/faucet', { method: 'POST', answer: faucet(devnet) });

    return { url, rpc: chain ? `${url}rpc` : null, networkUrls, devnet, publish, announce, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
