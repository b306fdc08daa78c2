import { expect, test } from 'vitest';
import type { Table } from '../../channel/index.ts';
import { finished } from './devnet.ts';
import { DICE } from './dice-game.ts';
import { clientOn, inPhase, invited, nodePlatform, playTurns, seatTwo, underWay } from './platform.ts';
import { useRelay } from './relay.ts';
import { skipSeconds } from './visitor.ts';

const relay = useRelay();
const kinds = (table: Table) => table.state.seats.map(({ kind }) => kind).join();
const TWO = { game: 'reversi', seats: ['me', 'open'], name: 'Ann' } as const;

test('the guest sees the proposal first, and both then play over the relay', async () => {
  const host = await relay.client().host({ ...TWO, seats: ['open', 'me'], windows: 'correspondence' });
  const guestClient = relay.client();
  const guest = await invited(guestClient, host.state.link);
  expect(guest.state.proposal).toMatchObject({ game: 'reversi', stake: 0n, moveWindow: 3 * 86_400 });
  expect(await guestClient.list()).toEqual([]);
  await guest.accept(' Ben\n');
  await underWay(host, guest);
  await playTurns([host, guest], 4);
  expect(host.state.terms.seats.map(({ name }) => name)).toEqual(['Ben', 'Ann']);
  expect(guest.sessions[0].view.routes).toEqual(['local', 'relay']);
  await expect.poll(() => guestClient.list()).toMatchObject([{ status: 'running', turn: 4, myTurn: true }]);
});

test('a host frees a seat and fills it with a bot, and four seats in three clients finish', async () => {
  const host = await relay
    .client(DICE)
    .host({ game: 'dice', seats: [2, 'open', 'open', 'open'], name: '', manualStart: true });
  const guests = await Promise.all([1, 2, 3].map(() => invited(relay.client(DICE), host.state.link)));
  for (const [index, guest] of guests.entries())
    await guest.accept(`Guest ${index}`, { seat: index + 1, bot: 1 });
  await host.until(() => kinds(host) === 'bot,guest,guest,guest');
  await host.free(2);
  expect((await inPhase(guests[1], 'stopped')).error.code).toBe('removed');
  await expect(host.start()).rejects.toThrow('once every seat is taken');
  await host.addBot(2, 3);
  await host.start();
  await Promise.all([host, guests[0], guests[2]].map(finished));
  expect(kinds(guests[0])).toBe('bot,guest,bot,guest');
  expect(guests[2].sessions[0].view.ending).toEqual(host.sessions[1].view.ending);
});

test('of two guests who accept the last seat at once, one plays and the other is told', async () => {
  const host = await relay.client().host(TWO);
  const clients = [relay.client(), relay.client()];
  const guests = await Promise.all(clients.map((client) => invited(client, host.state.link)));
  await Promise.all(guests.map((guest) => guest.accept('Ben')));
  const ends = await Promise.all(
    guests.map((guest) => guest.until(({ phase }) => phase === 'playing' || phase === 'stopped')),
  );
  expect(ends.map(({ error }) => error?.code).sort()).toEqual(['full', undefined]);
  await expect
    .poll(async () => (await Promise.all(clients.map((client) => client.list()))).flat())
    .toHaveLength(1);
});

test('a full, finished or cancelled table says so', async () => {
  const { host } = await seatTwo(relay.client(), relay.client());
  const knock = async () => (await inPhase(await relay.client().open(host.state.link), 'stopped')).error.code;
  expect(await knock()).toBe('full');
  await host.sessions[0].resign();
  await finished(host);
  expect(await knock()).toBe('finished');
  const other = await relay.client().host(TWO);
  const guest = await invited(relay.client(), other.state.link);
  await other.leave();
  expect((await inPhase(guest, 'stopped')).error.code).toBe('cancelled');
});

test('a guest that leaves opens its seat again', async () => {
  const host = await relay.client().host({ ...TWO, manualStart: true });
  const guest = await invited(relay.client(), host.state.link);
  await guest.accept('Ben');
  await host.until(() => kinds(host) === 'host,guest');
  await guest.leave();
  await host.until(() => kinds(host) === 'host,open');
  expect(host.state.phase).toBe('waiting');
});

test.each(['host', 'guest'])('the %s loses nothing by a reload at any write', async (side) => {
  for (let dying = 1; dying <= 4; dying++) {
    const platforms = { host: relay.platform(), guest: relay.platform() };
    const { store } = platforms[side];
    let writes = 0;
    const { promise: died, resolve: die } = withResolvers();
    // The write lands, and the client goes away before it can act on it.
    const fatal =
      (write) =>
      async (...args) => {
        const result = await write(...args);
        if (++writes !== dying) return result;
        die();
        throw new Error('gone');
      };
    const create = async (...args) => {
      const lease = await store.create(...args);
      const seat = async (record) => {
        const opened = await lease.seat(record);
        return { ...opened, commit: fatal(opened.commit) };
      };
      return { ...lease, save: fatal(lease.save), seat };
    };
    const clients = { host: clientOn(platforms.host), guest: clientOn(platforms.guest) };
    clients[side] = clientOn({ ...platforms[side], store: { ...store, create } });
    const host = await clients.host.host(TWO);
    const tables = { host, guest: await invited(clients.guest, host.state.link) };
    await tables.guest.accept('Ben');
    const warmUp = underWay(tables.host, tables.guest).then(() => playTurns(Object.values(tables), 2));
    warmUp.catch(() => {});
    await died;
    await clients[side].close();
    tables[side] = await clientOn(platforms[side]).open(host.state.link);
    await underWay(tables.host, tables.guest);
    expect(tables[side].state.role).toBe(side);
    await tables[side].sessions[0].resign();
    await Promise.all(Object.values(tables).map(finished));
  }
});

function withResolvers() {
  let resolve = () => {};
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test('two tabs of one browser take two seats, and a third must take one over', async () => {
  const platform = relay.platform();
  const { host, guest } = await seatTwo(clientOn(platform), clientOn(platform));
  const third = clientOn(platform);
  await expect(third.reopen(guest.id)).rejects.toMatchObject({ code: 'elsewhere' });
  const taken = await third.reopen(guest.id, { takeOver: true });
  expect(guest.state.error.code).toBe('elsewhere');
  await underWay(taken);
  await playTurns([host, taken], 2);
});

test('play goes on after the relay restarts', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await relay.stop();
  await host.until(({ connected }) => !connected);
  const moved = playTurns([host, guest], 2);
  await relay.start();
  await moved;
  expect(host.sessions[0].view.routes).toEqual(['local', 'relay']);
});

test('a rematch swaps the seats, with no link to share', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await expect(guest.rematch()).rejects.toThrow('Finish this game');
  await host.sessions[0].resign();
  await Promise.all([finished(host), finished(guest)]);
  await guest.rematch();
  expect((await host.until(({ rematch }) => rematch.wanted !== 0)).rematch).toEqual({ wanted: 0b10 });
  await host.rematch();
  const next = await Promise.all(
    [host, guest].map(
      async (table) => (await table.until(({ rematch }) => Boolean(rematch.next))).rematch.next,
    ),
  );
  await underWay(...next);
  expect(next[0].state.terms.seats.map(({ name }) => name)).toEqual(['Ben', 'Ann']);
  expect(next.map(({ state }) => state.mine)).toEqual([[1], [0]]);
});

test('a wish for a rematch that nobody answers lapses', async () => {
  const { host, guest } = await seatTwo(relay.client(), relay.client());
  await host.sessions[0].resign();
  await Promise.all([finished(host), finished(guest)]);
  await guest.rematch();
  await host.until(({ rematch }) => rematch.wanted === 0b10);
  skipSeconds(3600);
  await guest.until(({ rematch }) => rematch.wanted === 0);
  await host.rematch();
  await guest.until(({ rematch }) => rematch.wanted === 0b01);
  expect(guest.state.rematch.next).toBeUndefined();
  await guest.rematch();
  await underWay((await guest.until(({ rematch }) => Boolean(rematch.next))).rematch.next);
});

test('a local game needs no server, and can go back a turn', async () => {
  const table = await clientOn(nodePlatform()).host({
    game: 'reversi',
    seats: ['me', 'me'],
    name: ['Ann', 'Ben'],
  });
  await underWay(table);
  await playTurns([table], 4);
  await table.undo(2);
  expect(table.sessions.map(({ view }) => view.turn)).toEqual([2, 2]);
  await playTurns([table], 3);
  expect(table.state).toMatchObject({ link: undefined, mine: [0, 1] });
});

test('a local game starts from given moves, also the bot’s, and they are not played again after an undo', async () => {
  const client = clientOn(nodePlatform());
  // f5 f6 d3: each is one of several legal moves.
  const prelude = [[{ square: 37 }], [undefined, { square: 45 }], [{ square: 19 }]];
  const table = await client.host({ ...TWO, seats: [2, 'me'], prelude });
  await underWay(table);
  expect(table.sessions[1].view).toMatchObject({
    turn: 3,
    position: { state: { discs: [0x2818080000n, 0x201000000000n] } },
  });
  await table.undo(1);
  await table.close();
  const reopened = await client.reopen(table.id);
  await underWay(reopened);
  expect(reopened.sessions[1].view.turn).toBe(1);
});

test.each([
  [{ prelude: [[{ square: 37 }]] }, 'Only a local game'],
  [{ seats: ['me', 2], prelude: [[{ square: 37 }], [undefined, { square: 0 }]] }, 'Move 2 is not legal'],
  [{ seats: ['open', 'open'] }, 'at least one seat'],
  [{ seats: ['me', 'open', 'open'] }, 'takes 2'],
  [{ stake: 1n }, 'no chain here'],
  [{ options: { size: 6 } }, 'no option "size"'],
  [{ windows: { refuteWindow: 1, moveWindow: 60 } }, 'too short'],
  [{ pasted: true }, 'needs WebRTC'],
])('a plan that cannot work is refused: %o', async (change, cause) => {
  await expect(relay.client().host({ ...TWO, ...change })).rejects.toMatchObject({
    code: 'usage',
    message: expect.stringContaining(cause),
  });
});

test('a stored game is never played under other rules', async () => {
  const platform = nodePlatform();
  const table = await clientOn(platform).host({ game: 'reversi', seats: ['me', 'me'], name: 'Ann' });
  await underWay(table);
  await table.close();
  const games = { reversi: { referee: platform.manifest.adjudicator, libraries: [], keys: [] } };
  const later = await clientOn({ ...platform, manifest: { ...platform.manifest, games } }).reopen(table.id);
  expect((await inPhase(later, 'stopped')).error.code).toBe('other-rules');
  expect(later.sessions).toEqual([]);
});
