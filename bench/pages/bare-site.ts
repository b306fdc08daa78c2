import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import type SimplePeerClass from 'simple-peer';
import { type WebSocket, WebSocketServer } from 'ws';

declare const SimplePeer: typeof SimplePeerClass;
declare const connecting: Promise<Mesh>;

export interface Mesh {
  readonly peers: SimplePeerClass.Instance[];
  /** Since the page began to load. */
  readonly ms: number;
}

/** The whole script of the bare page. Each seat dials those that came before it. */
async function connect(): Promise<Mesh> {
  const [seat, seats] = location.hash.slice(1).split('/').map(Number);
  const socket = new globalThis.WebSocket(`ws://${location.host}${location.pathname}`);
  const others = Array.from({ length: seats }, (_, other) => other).filter((other) => other !== seat);
  await new Promise((resolve) => socket.addEventListener('open', resolve));
  const peers = others.map((other) =>
    new SimplePeer({ initiator: other < seat, config: { iceServers: [] } }).on('signal', (signal) =>
      socket.send(JSON.stringify({ from: seat, to: other, signal })),
    ),
  );
  socket.addEventListener('message', ({ data }) => {
    const { from, to, signal } = JSON.parse(data);
    if (to === seat) peers[others.indexOf(from)].signal(signal);
  });
  document.title = 'Listening';
  await Promise.all(peers.map((peer) => new Promise((resolve) => peer.on('connect', () => resolve(peer)))));
  return { peers, ms: performance.now() };
}

const LIBRARY = gzipSync(
  readFileSync(createRequire(import.meta.url).resolve('simple-peer/simplepeer.min.js')),
);
const PAGE = `<!doctype html><link rel="icon" href="data:,"><script src="/simple-peer.js"></script>
  <script>globalThis.connecting = (${connect})()</script>`;

export interface BareSite {
  /** Loads the page in each tab in turn. Gives the last one's milliseconds from its navigation to a full mesh. */
  connect(tabs: Page[]): Promise<number>;
  stop(): void;
}

/** The yardstick: a page with simple-peer and nothing else, and a server that passes its signals on. */
export async function startBareSite(): Promise<BareSite> {
  const server = createServer(({ url }, response) => {
    const isLibrary = url === '/simple-peer.js';
    response.setHeader('content-type', isLibrary ? 'text/javascript' : 'text/html');
    if (isLibrary) response.setHeader('content-encoding', 'gzip');
    response.end(isLibrary ? LIBRARY : PAGE);
  });
  const rooms = new Map<string | undefined, WebSocket[]>();
  new WebSocketServer({ server }).on('connection', (socket, { url }) => {
    rooms.set(url, [...(rooms.get(url) ?? []), socket]);
    socket.on('message', (message) => {
      for (const other of rooms.get(url) ?? []) if (other !== socket) other.send(`${message}`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    async connect(tabs: Page[]): Promise<number> {
      const room = rooms.size;
      for (const [seat, tab] of tabs.entries()) {
        await tab.goto(`http://127.0.0.1:${port}/${room}#${seat}/${tabs.length}`);
        if (seat < tabs.length - 1) await tab.waitForFunction(() => document.title === 'Listening');
      }
      const times = await Promise.all(tabs.map((tab) => tab.evaluate(async () => (await connecting).ms)));
      return times[tabs.length - 1];
    },
    stop: () => void server.close(),
  };
}
