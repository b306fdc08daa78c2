import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSite } from '../../cli/build/site.ts';
import { builtInGames, findGame } from '../../cli/games/load-game.ts';
import { type ServerOptions, startServer as start } from '../../cli/server/start-server.ts';

export interface TestServerOptions extends Partial<ServerOptions> {
  /** Names or folders. Default: the built-in games. */
  games?: string[];
  /** `false` skips the page's build, for tests with no browser. */
  pages?: boolean;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;

/** Builds what is stale, and starts the whole server in this process, on a free port. */
export async function startServer({ games, pages, ...options }: TestServerOptions = {}) {
  const site = options.site ?? (await loadSite(games?.map(findGame) ?? builtInGames(), { pages }));
  const data = options.data ?? mkdtempSync(join(tmpdir(), 'countersign-test-'));
  const server = await start({ port: 0, ...options, site, data });
  const devnet = () => {
    if (!server.devnet) throw new Error('This server uses another chain.');
    return server.devnet;
  };
  return {
    /** Ends in a slash. */
    url: server.url,
    port: Number(new URL(server.url).port),
    /** The chain as browsers reach it. Send transactions here. */
    rpc: `${server.url}rpc`,
    /** The devnet itself, past the allow-list and the limits. */
    ask: (method: string, params: unknown[]) => devnet().ask(method, params),
    manifest: site.manifest,
    data,
    fund: (address: string, wei: bigint) => devnet().fund(address, wei),
    advanceTime: (seconds: number) => devnet().advanceTime(seconds),
    /** Removes the data folder too, unless the test gave its own. */
    async stop() {
      await server.stop();
      if (!options.data) rmSync(data, { recursive: true, force: true });
    },
  };
}
