import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import {
  decodeRelayFrame,
  EVERYONE,
  encodeRelayFrame,
  RELAY_CLOSE,
  RELAY_LIMITS,
} from '../../channel/network/relay-protocol.ts';
import { type RunningServer, startServer } from '../../cli/server/start-server.ts';
import { enterRoom, newRoom, openSocket } from './relay-client.ts';

let server: RunningServer;
const logged: string[] = [];
beforeAll(async () => {
  server = await startServer({ port: 0, trustProxy: true, log: (line) => logged.push(line) });
});
afterAll(() => server.stop());

const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
const data = (peer: number, ...bytes: number[]) =>
  ({ kind: 'data', peer, payload: Uint8Array.from(bytes) }) as const;

async function pair() {
  const room = newRoom();
  const first = await enterRoom(server.url, room);
  const second = await enterRoom(server.url, room);
  expect(await first.next()).toEqual({ kind: 'joined', peer: second.peer });
  return { room, first, second };
}

describe.concurrent('the relay', () => {
  it('passes a frame to one socket or to all the others of its room, under the true sender', async () => {
    const { room, first, second } = await pair();
    const third = await enterRoom(server.url, room);
    const outsider = await enterRoom(server.url, newRoom());
    expect(third.others).toEqual([first.peer, second.peer]);
    await Promise.all([first.next(), second.next()]);

    first.send(data(outsider.peer, 0));
    first.send(data(second.peer, 1));
    first.send(data(EVERYONE, 2));
    expect([await second.next(), await second.next()]).toEqual([data(first.peer, 1), data(first.peer, 2)]);
    expect(await third.next()).toEqual(data(first.peer, 2));
    for (const untouched of [first, outsider]) {
      untouched.send({ kind: 'ping' });
      expect(await untouched.next()).toEqual({ kind: 'ping' });
    }
  });

  it('tells of a socket that leaves, and frees a room once it is empty', async () => {
    const own = await startServer({ port: 0 });
    const health = async () => (await fetch(`${own.url}health`)).json();
    const room = newRoom();
    const [first, second] = [await enterRoom(own.url, room), await enterRoom(own.url, room)];
    expect(await health()).toMatchObject({ status: 'ok', rooms: 1, sockets: 2 });
    first.socket.terminate();
    expect(await second.next()).toEqual({ kind: 'left', peer: first.peer });
    second.socket.close();
    while ((await health()).sockets > 0);
    expect(await health()).toMatchObject({ status: 'ok', rooms: 0, sockets: 0 });
    await own.stop();
  });

  it('drops a socket that stops answering, and keeps one that is only quiet', async () => {
    const room = newRoom();
    const frozen = await enterRoom(server.url, room, { autoPong: false });
    const quiet = await enterRoom(server.url, room);
    expect(await quiet.next()).toEqual({ kind: 'left', peer: frozen.peer });
    quiet.send({ kind: 'ping' });
    expect(await quiet.next()).toEqual({ kind: 'ping' });
  });

  it('passes the largest frame whole', async () => {
    const { first, second } = await pair();
    const payload = new Uint8Array(RELAY_LIMITS.payloadBytes).fill(7);
    first.send({ kind: 'data', peer: EVERYONE, payload });
    const frame = await second.next();
    expect(frame.kind === 'data' && Buffer.compare(frame.payload, payload)).toBe(0);
  });

  it.each([
    ['text', 'hello', RELAY_CLOSE.malformed],
    ['nothing', new Uint8Array(0), RELAY_CLOSE.malformed],
    ['a forged notice', encodeRelayFrame({ kind: 'left', peer: 5 }), RELAY_CLOSE.malformed],
    ['another version', Uint8Array.of(9, 0, 0, 0, 0, 0), RELAY_CLOSE.wrongVersion],
    ['a frame too large', new Uint8Array(RELAY_LIMITS.payloadBytes + 7).fill(1), RELAY_CLOSE.tooLarge],
  ])('closes a socket that sends %s, and passes none of it on', async (_, message, code) => {
    const { room, first, second } = await pair();
    first.socket.send(message);
    first.send(data(EVERYONE, 1));
    expect(await first.closed).toBe(code);
    expect(await second.next()).toEqual({ kind: 'left', peer: first.peer });
    expect(logged.join()).not.toContain(room);
  });

  it('closes a socket that floods it', async () => {
    const flooder = await enterRoom(server.url, newRoom());
    while (flooder.socket.readyState === flooder.socket.OPEN) {
      for (let sent = 0; sent < 2000; sent++) flooder.send(data(EVERYONE));
      await new Promise((resolve) => setTimeout(resolve));
    }
    expect(await flooder.closed).toBe(RELAY_CLOSE.tooFast);
  });

  it('drops a socket that does not read, rather than hoarding its frames', async () => {
    const { first, second } = await pair();
    second.socket.pause();
    // Its pings show it alive, so only the backlog can end it.
    const alive = setInterval(() => second.socket.ping(), 500);
    const payload = new Uint8Array(RELAY_LIMITS.payloadBytes);
    for (let sent = 0; sent < 100; sent++) first.send({ kind: 'data', peer: EVERYONE, payload });
    expect(await first.next()).toEqual({ kind: 'left', peer: second.peer });
    clearInterval(alive);
    second.socket.terminate();
  });

  it('lets a player into a room that a stranger has filled', async () => {
    const room = newRoom();
    const strangers = [];
    for (let count = 0; count < RELAY_LIMITS.socketsPerRoom; count++) {
      strangers.push(await enterRoom(server.url, room, from(`2001:db8::${count + 1}`)));
    }
    const oneMore = await openSocket(server.url, room, from('2001:db8::ffff'));
    expect(await oneMore.closed).toBe(RELAY_CLOSE.roomFull);
    const player = await enterRoom(server.url, room, from('192.0.2.2'));
    expect(player.others).toHaveLength(RELAY_LIMITS.socketsPerRoom - 1);
    expect(await strangers.at(-1)?.closed).toBe(RELAY_CLOSE.roomFull);
  });

  it('bounds the sockets of one address, and still lets in another', async () => {
    await Promise.all(Array.from({ length: 512 }, () => enterRoom(server.url, newRoom(), from('192.0.2.9'))));
    await expect(enterRoom(server.url, newRoom(), from('192.0.2.9'))).rejects.toThrow('429');
    expect((await enterRoom(server.url, newRoom(), from('192.0.2.10'))).others).toEqual([]);
  });

  it('refuses a room id of the wrong form, and a name that is not its own', async () => {
    await expect(enterRoom(server.url, 'abc')).rejects.toThrow('404');
    await expect(enterRoom(server.url, newRoom(), { headers: { host: 'rebound.example' } })).rejects.toThrow(
      '421',
    );
  });
});

it('decodes any bytes either to nothing or to a frame that encodes back to them', () => {
  const body = fc.oneof(fc.uint8Array({ maxLength: 150 }), fc.constant(new Uint8Array(4)));
  const kinds = new Set();
  fc.assert(
    fc.property(fc.constantFrom(1, 1, 1, 0, 2), fc.nat(6), body, (version, kind, rest) => {
      const bytes = Uint8Array.of(version, kind, ...rest);
      const frame = decodeRelayFrame(bytes);
      kinds.add(frame?.kind);
      return !frame || Buffer.compare(encodeRelayFrame(frame), bytes) === 0;
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(kinds.size).toBe(7);
});
