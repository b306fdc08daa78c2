import { generatePrivateKey } from 'viem/accounts';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { burnerPurse } from '../../channel/chain/burner-purse.ts';
import { connectChain } from '../../channel/chain/connect.ts';
import { createClient } from '../../channel/client/client.ts';
import { findServer } from '../../channel/client/server.ts';
import { NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import type { Session } from '../../channel/session/session.ts';
import { memoryStore } from '../../channel/store/memory-store.ts';
import reversi, { type Board } from '../../games/reversi/rules.ts';
import { legalSquares } from '../../games/reversi/squares.ts';
import { newSender, visit } from '../server/mail-client.ts';
import { enterRoom, newRoom } from '../server/relay-client.ts';
import { startCommand } from '../support/command.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { freePort, startNginx } from './nginx.ts';
import { startRedis } from './redis.ts';

let site: TestServer;
let nginx: Awaited<ReturnType<typeof startNginx>>;
let redis: Awaited<ReturnType<typeof startRedis>>;
let ports: number[];
const relays: ReturnType<typeof startCommand>[] = [];
const relayUrl = (index: number) => `http://127.0.0.1:${ports[index]}/`;
const socketsOn = async (index: number) => (await (await fetch(`${relayUrl(index)}health`)).json()).sockets;
const sockets = () => Promise.all([socketsOn(0), socketsOn(1)]);

async function startRelay(index: number) {
  const shards = ['--relay', relayUrl(0), '--relay', relayUrl(1)];
  relays[index] = startCommand([
    'serve',
    '--relay-only',
    '--json',
    '--trust-proxy',
    '--mail',
    redis.url,
    '--port',
    `${ports[index]}`,
    ...shards,
  ]);
  await relays[index].nextRecord();
}

/** A client with no WebRTC, so that every move crosses nginx and a relay. */
async function newClient() {
  const privateKey = generatePrivateKey();
  return createClient({
    store: memoryStore(),
    ed25519: nodeEd25519,
    manifest: site.manifest,
    server: await findServer(nginx.url),
    WebSocket: NodeWebSocket,
    purse: ({ rpc, faucet, headers }) =>
      burnerPurse({ chain: connectChain({ rpcUrl: rpc, headers }), privateKey, faucetUrl: faucet, headers }),
    loadKit: async () => ({ game: reversi }),
  });
}

async function playUntil(sessions: Session[], turn: number) {
  const playSeat = async (session: Session) => {
    for (;;) {
      const view = await session.until((now) => now.canChoose || now.turn >= turn || now.phase === 'closed');
      if (!view.canChoose || view.turn >= turn) return;
      await session.play({ square: legalSquares(view.position.state as Board)[0] });
    }
  };
  await Promise.all(sessions.map(playSeat));
}

beforeAll(async () => {
  // The certificate is this test's own, and signed by nobody.
  vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
  redis = await startRedis();
  ports = [await freePort(), await freePort()];
  await Promise.all([startRelay(0), startRelay(1)]);
  const port = await freePort();
  const behindProxy = {
    publicUrl: `https://127.0.0.1:${port}`,
    trustProxy: true,
    mail: redis.url,
    relays: [relayUrl(0), relayUrl(1)],
  };
  site = await startServer({ games: ['reversi'], pages: false, ...behindProxy });
  nginx = await startNginx(port, site.port, ports);
  // A relay sends its sockets off once for each relay that it first sees, itself included.
  for (const { printed } of relays) {
    for (const url of behindProxy.relays)
      await vi.waitFor(() => expect(printed.stderr).toContain(`relay ${url} has started`), 10_000);
  }
});
afterAll(async () => {
  await Promise.all([nginx?.stop(), site?.stop(), ...relays.map((relay) => relay.stop())]);
  await redis?.stop();
});

it('spreads rooms over the relays, with all sockets of a room on one', async () => {
  const pairs = await Promise.all(
    Array.from({ length: 40 }, async () => {
      const room = newRoom();
      return [await enterRoom(nginx.url, room), await enterRoom(nginx.url, room)];
    }),
  );
  const counts = await sockets();
  for (const { socket } of pairs.flat()) socket.close();
  for (const [first, second] of pairs) expect(second.others).toEqual([first.peer]);
  expect(Math.min(...counts)).toBeGreaterThan(0);
  await vi.waitFor(async () => expect(await sockets()).toEqual([0, 0]), 10_000);
});

it('plays a staked game to its payout while its relay is killed and comes back', async () => {
  const clients = [await newClient(), await newClient()];
  const host = await clients[0].host({
    game: 'reversi',
    seats: ['me', 'open'],
    name: 'Ann',
    stake: 10n ** 18n,
  });
  const guest = await clients[1].open(`${host.state.link}`);
  await guest.until(({ phase }) => phase === 'invited');
  await guest.accept('Ben');
  await Promise.all([host, guest].map((table) => table.until(({ phase }) => phase === 'playing')));
  const sessions = [...host.sessions, ...guest.sessions];
  await playUntil(sessions, 10);

  const home = (await sockets()).indexOf(2);
  await relays[home].stop('SIGKILL');
  await playUntil(sessions, 20);
  expect(await socketsOn(1 - home)).toBe(2);

  await startRelay(home);
  await vi.waitFor(async () => expect(await socketsOn(home)).toBe(2), 20_000);
  await playUntil(sessions, Number.POSITIVE_INFINITY);
  for (const { view } of sessions)
    expect(view).toMatchObject({ phase: 'closed', epoch: 0, ending: { kind: 'rules' } });
  await Promise.all(clients.map((client) => client.close()));
});

it('gives the mail that one relay took from another, once the first is killed', async () => {
  await vi.waitFor(async () => expect(await sockets()).toEqual([0, 0]), 10_000);
  const [room, ann] = [newRoom(), newSender()];
  const slots = [ann.slot(room, 'door'), ann.slot(room, 'table', 2)];
  const writer = await visit(nginx.url, room);
  for (const slot of slots) expect(await writer.put(slot)).toBe('kept');
  const home = (await sockets()).indexOf(1);
  await relays[home].stop('SIGKILL');

  expect(await (await fetch(`${nginx.url}relay/${room}`)).json()).toEqual({ open: true });
  const reader = await visit(nginx.url, room);
  expect(await reader.fetch([ann], true)).toEqual(slots);
  expect(await reader.put(ann.slot(room, 'table', 1))).toBe('stale');
});
