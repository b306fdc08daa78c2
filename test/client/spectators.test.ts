import { expect, test } from 'vitest';
import { parseLink, secondsLeftAt } from '../../channel/index.ts';
import { roomIdOf } from '../../channel/model/share-link.ts';
import { RelayCarrier } from '../../channel/network/relay-carrier.ts';
import { EVERYONE, relayUrl } from '../../channel/network/relay-protocol.ts';
import { NodeWebSocket } from '../../channel/node.ts';
import { playTurns, seatTwo } from './platform.ts';
import { useRelay } from './relay.ts';
import { skipSeconds } from './visitor.ts';

const relay = useRelay();
const sees = (spectator, table) =>
  expect.poll(() => spectator.state.position).toEqual(table.sessions[0].view.position);

test('a spectator catches up, follows without the chat, and turns to the player who stays', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await playTurns([host, guest], 40);
  await host.sessions[0].note('chat', new TextEncoder().encode('good game'));
  const link = await host.watchLink();
  expect(await guest.watchLink()).toBe(link);
  await expect(relay.client().open(link)).rejects.toThrow('for watching');
  await expect(relay.client().spectate(host.state.link)).rejects.toThrow('for playing');
  const spectator = await relay.client().spectate(link);
  await sees(spectator, host);
  await playTurns([host, guest], 2);
  await sees(spectator, host);
  await host.close();
  await guest.sessions[0].note('chat', new TextEncoder().encode('still there?'));
  const late = await relay.client().spectate(link);
  await sees(late, guest);
  await expect.poll(() => spectator.state.phase).toBe('watching');
  for (const watching of [spectator, late]) {
    expect(watching.state.entries.map(({ type }) => type)).toEqual(Array(43).fill('step'));
    watching.close();
  }
});

test("a spectator's clocks run with the players', however late it comes, and go when they leave", async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client(), {
    clock: { base: 3600, increment: 0 },
  });
  const faces = ({ state }) =>
    state.times?.map((time) => [Math.ceil(secondsLeftAt(time, Date.now()) / 600), time.since !== undefined]);
  const shows = (watching, ...clocks) => expect.poll(() => faces(watching)).toEqual(clocks);
  async function think(seat, seconds) {
    const isCounting = ({ standing }) => standing.times[seat].since <= Date.now();
    await Promise.all([host, guest].map((table) => table.until(isCounting)));
    skipSeconds(seconds);
  }
  const link = await host.watchLink();
  const spectator = await relay.client().spectate(link);
  await shows(spectator, [6, true], [6, false]);
  await think(0, 1200);
  await playTurns([host, guest], 1);
  await shows(spectator, [4, false], [6, true]);
  await think(1, 600);
  const late = await relay.client().spectate(link);
  await shows(late, [4, false], [5, true]);
  await Promise.all([host.close(), guest.close()]);
  for (const watching of [spectator, late]) {
    await expect.poll(() => watching.state.phase).toBe('searching');
    expect(watching.state.times).toBeUndefined();
    watching.close();
  }
});

test('a player who serves a false log is named, and nothing false is shown', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await playTurns([host, guest], 3);
  await guest.close();
  const [session] = host.sessions;
  const log = await session.log();
  session.log = async () => log.with(2, { ...log[2], signatures: log[1].signatures });
  const spectator = await relay.client().spectate(await host.watchLink());
  await expect.poll(() => spectator.state.error?.message).toMatch(/Seat 0 sent a false record. Turn 2/);
  expect(spectator.state.entries).toEqual([]);
  spectator.close();
});

test('a spectator that floods the watch room drives the players out of it, and not out of their game', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  const room = roomIdOf(parseLink(await host.watchLink()).secret);
  const carrier = new RelayCarrier(NodeWebSocket, relayUrl(relay.server.url, room));
  const players = new Set();
  carrier.start({
    up() {},
    down() {},
    data() {},
    joined: (socket) => players.add(socket),
    left: (socket) => players.delete(socket),
  });
  await expect.poll(() => players.size).toBe(2);
  for (let packet = 0; packet < 20; packet++) carrier.send(new Uint8Array(50_000), EVERYONE);
  await expect.poll(() => players.size).toBe(0);
  await playTurns([host, guest], 2);
  carrier.close();
});
