import { randomBytes } from 'node:crypto';
import { hexToBytes } from 'viem';
import { expect, onTestFinished, test, vi } from 'vitest';
import { roomIdOf } from '../../channel/model/share-link.ts';
import { MAX_MESSAGE_BYTES } from '../../channel/network/chunks.ts';
import { RelayCarrier } from '../../channel/network/relay-carrier.ts';
import { decodeRelayFrame, relayUrl } from '../../channel/network/relay-protocol.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { NodeWebSocket, nodeEd25519 } from '../../channel/node.ts';
import { useRelay } from '../client/relay.ts';
import { enterRoom } from './member.ts';

const relay = useRelay();
const soon = (check) => vi.waitFor(check, { timeout: 10_000, interval: 10 });
const text = (words) => new TextEncoder().encode(words);

async function enter(secret, given = {}) {
  const member = await enterRoom({
    ed25519: nodeEd25519,
    WebSocket: NodeWebSocket,
    url: relay.server.url,
    secret,
    ...given,
  });
  onTestFinished(() => member.room.close());
  return member;
}

async function boundPair(givenToFirst = {}) {
  const secret = randomBytes(16);
  const [ann, ben] = [await enter(secret, givenToFirst), await enter(secret)];
  await soon(() => expect([ann.room.peers(), ben.room.peers()]).toEqual([[ben.key], [ann.key]]));
  for (const { room } of [ann, ben]) room.bind([ann.key, ben.key]);
  return { secret, ann, ben };
}

/** A socket that shows the test what it sends. */
function tapped() {
  const tap = { frames: [], sockets: [] };
  tap.WebSocket = class extends NodeWebSocket {
    constructor(url) {
      super(url);
      tap.sockets.push(this);
    }
    send(frame) {
      tap.frames.push(frame);
      super.send(frame);
    }
  };
  return tap;
}

test('the relay sees neither a message nor a key, and cannot replay one', async () => {
  const tap = tapped();
  const { ann, ben } = await boundPair({ WebSocket: tap.WebSocket });
  ann.room.send(text('a secret move'), ben.key);
  const seen = Buffer.concat(tap.frames);
  expect([text('secret'), hexToBytes(ann.key)].map((plain) => seen.includes(plain))).toEqual([false, false]);
  for (const frame of [...tap.frames]) tap.sockets[0].send(frame);
  ann.room.send(text('the next'), ben.key);
  await soon(() =>
    expect(ben.received.map(({ bytes }) => `${Buffer.from(bytes)}`)).toEqual(['a secret move', 'the next']),
  );
});

test('a large message arrives whole, and one past the limit is dropped', async () => {
  const { ann, ben } = await boundPair();
  const large = randomBytes(1_000_000);
  ann.room.send(new Uint8Array(MAX_MESSAGE_BYTES + 1), ben.key);
  ann.room.send(large, ben.key);
  await soon(() => expect(ben.received).toHaveLength(1));
  expect(large.equals(ben.received[0].bytes)).toBe(true);
});

test("a stranger is turned away, and claiming a seat's key gets it nothing", async () => {
  const { secret, ann, ben } = await boundPair();
  const stranger = await enter(secret);
  await soon(() => expect(stranger.refusals).toEqual(['full', 'full']));
  const { sign } = await nodeEd25519.signer(randomBytes(32));
  const poser = await enter(secret, { signer: { publicKey: hexToBytes(ben.key), sign } });
  await soon(() => expect(poser.room.peers()).toContain(ann.key));
  poser.room.send(text('I resign'), ann.key);
  ann.room.send(text('for Ben'), ben.key);
  await soon(() => expect(ben.received).toHaveLength(1));
  ben.room.send(text('for Ann'), ann.key);
  await soon(() => expect(ann.received).toEqual([{ bytes: text('for Ann'), from: ben.key }]));
  expect([poser.received, ann.arrivals]).toEqual([[], [ben.key]]);
});

test('a handshake that is passed along, or played again, admits nobody', async () => {
  const tap = tapped();
  const { secret, ann, ben } = await boundPair({ WebSocket: tap.WebSocket });
  const recorded = tap.frames.map((frame) => decodeRelayFrame(frame).payload).filter(Boolean);
  const url = relayUrl(relay.server.url, roomIdOf(secret));
  const [between, echo] = [new RelayCarrier(NodeWebSocket, url), new RelayCarrier(NodeWebSocket, url)];
  onTestFinished(() => [between, echo].map((carrier) => carrier.close()));
  const sockets = [];
  let packets = 0;
  const ignore = { up() {}, down() {}, left() {} };
  between.start({
    ...ignore,
    joined: (socket) => sockets.push(socket),
    data(packet, from) {
      packets++;
      between.send(packet, sockets[1 - sockets.indexOf(from)]);
    },
  });
  await soon(() => expect(packets).toBeGreaterThanOrEqual(4));
  echo.start({
    ...ignore,
    joined: (socket) => recorded.map((packet) => echo.send(packet, socket)),
    data: () => packets++,
  });
  await soon(() => expect(packets).toBeGreaterThanOrEqual(7));
  between.close();
  ann.room.send(text('still direct'), ben.key);
  await soon(() => expect(ben.received).toHaveLength(1));
  expect([ann.arrivals, ben.arrivals]).toEqual([[ben.key], [ann.key]]);
});

test("a stranger's flood is cut off in the lobby", async () => {
  const secret = randomBytes(16);
  const [host, stranger] = [await enter(secret), await enter(secret)];
  await soon(() => expect(stranger.room.peers()).toEqual([host.key]));
  for (let message = 0; message < 1500; message++) stranger.room.send(text('join'), host.key);
  stranger.room.close();
  await soon(() => expect([host.arrivals.length, host.room.peers()]).toEqual([1, []]));
  expect(host.received.length).toBeGreaterThan(100);
  expect(host.received.length).toBeLessThan(500);
});

test('a peer that vanishes is gone within ten ticks, one with no timers is not, and a return leaves no ghost', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const tap = tapped();
  const secret = randomBytes(16);
  const ann = await enter(secret, { WebSocket: tap.WebSocket });
  // Ann's tab is throttled: none of her timers ever fires.
  vi.clearAllTimers();
  const ben = await enter(secret);
  const pause = () => new Promise((resolve) => setTimeout(resolve, 40));
  while (ben.room.peers().length === 0 || ann.room.peers().length === 0) await pause();
  for (const { room } of [ann, ben]) room.bind([ann.key, ben.key]);
  const tick = async (count) => {
    for (let done = 0; done < count; done++) await pause().then(() => vi.advanceTimersByTime(1000));
  };
  await tick(20);
  expect([ben.room.routeTo(ann.key), ben.arrivals]).toEqual(['relay', [ann.key]]);
  tap.sockets[0].send = () => {};
  await tick(9);
  expect(ben.room.routeTo(ann.key)).toBe('gone');
  const again = await enter(secret, { identity: ann.identity });
  while (again.room.peers().length === 0 || ben.room.peers().length === 0) await pause();
  ben.room.send(text('welcome back'), ann.key);
  while (again.received.length === 0) await pause();
  expect(ben.room.peers()).toEqual([ann.key]);
});

test('a client speaks only for the seats that it holds', () => {
  const board = new Switchboard();
  const [transport] = board.connect([undefined, '0xb', '0xc']);
  const senders = [];
  transport.listen({ message: (_, from) => senders.push(from), routes() {} });
  for (const from of [0, 1, 2, 7]) board.receive(Uint8Array.of(0x81 + 16 * from, 9), '0xb');
  expect(senders).toEqual([1]);
});
