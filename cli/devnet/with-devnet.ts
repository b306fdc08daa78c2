import type { Manifest } from '../../channel/relay.ts';
import { loadSite } from '../build/site.ts';
import type { Report } from '../build/stage.ts';
import type { GameFolder } from '../games/load-game.ts';
import { startServer } from '../server/start-server.ts';
import type { Devnet } from './devnet.ts';

export interface DeployedDevnet extends Pick<Devnet, 'chainId' | 'anvilUrl' | 'fund' | 'advanceTime'> {
  /** Takes transactions and reads. `anvilUrl` takes only reads, but with no limit on their rate. */
  rpc: string;
  manifest: Manifest;
}

/** Runs `work` on a devnet of its own, which holds the adjudicator and these games' referees. */
export async function withDevnet<Result>(
  games: GameFolder[],
  work: (devnet: DeployedDevnet) => Promise<Result>,
  report?: Report,
): Promise<Result> {
  const site = await loadSite(games, { pages: false, report });
  const server = await startServer({ port: 0, site });
  try {
    return await work({ ...(server.devnet as Devnet), rpc: server.rpc as string, manifest: site.manifest });
  } finally {
    await server.stop();
  }
}
