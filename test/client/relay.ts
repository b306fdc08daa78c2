import { afterAll, beforeAll } from 'vitest';
import { findServer, type Platform } from '../../channel/index.ts';
import { startServer } from '../../cli/server/start-server.ts';
import { clientOn, nodePlatform } from './platform.ts';

/** A real relay with no chain, for the tests of one file. */
export function useRelay() {
  let running: Awaited<ReturnType<typeof startServer>>;
  const relay = {
    server: undefined as Platform['server'],
    platform: (given: Partial<Platform> = {}) => nodePlatform({ server: relay.server, ...given }),
    client: (given?: Partial<Platform>) => clientOn(relay.platform(given)),
    stop: () => running.stop(),
    async start() {
      running = await startServer({ port: relay.server ? Number(new URL(relay.server.url).port) : 0 });
      relay.server ??= await findServer(running.url);
    },
  };
  beforeAll(relay.start);
  afterAll(relay.stop);
  return relay;
}
