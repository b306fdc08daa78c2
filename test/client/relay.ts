import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll } from 'vitest';
import { findServer, type Platform } from '../../channel/index.ts';
import { startServer } from '../../cli/server/start-server.ts';
import { clientOn, nodePlatform } from './platform.ts';

/** A real relay with no chain, for the tests of one file. */
export function useRelay() {
  let running: Awaited<ReturnType<typeof startServer>>;
  // While the relay is down this holds its port, which another test's server could otherwise be given.
  const standIn = createServer((socket) => socket.destroy());
  const port = () => Number(new URL(running.url).port);
  const relay = {
    server: undefined as Platform['server'],
    platform: (given: Partial<Platform> = {}) => nodePlatform({ server: relay.server, ...given }),
    client: (given?: Partial<Platform>) => clientOn(relay.platform(given)),
    async stop() {
      await Promise.all([running.stop(), once(standIn.listen(port(), '127.0.0.1'), 'listening')]);
    },
    async start() {
      standIn.close();
      running = await startServer({ port: port() });
    },
  };
  beforeAll(async () => {
    running = await startServer({ port: 0 });
    relay.server = await findServer(running.url);
  });
  afterAll(() => (standIn.listening ? void standIn.close() : running.stop()));
  return relay;
}
