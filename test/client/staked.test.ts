import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseEther } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { venueAt } from '../../channel/client/venue.ts';
import { accessOf, ChainError } from '../../channel/index.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { finished, STAKE as stake, useDevnet } from './devnet.ts';
import { clientOn, inPhase, invited, nodePlatform, playTurns, seatTwo, underWay } from './platform.ts';

const devnet = useDevnet();
const { balance } = devnet;

test('a staked game by link pays the winner, and empties both accounts into the purses', async () => {
  const hostClient = clientOn(nodePlatform(devnet.base));
  // The guest runs its own copy, so the link's server is foreign to it.
  const guestPlatform = nodePlatform({ manifest: devnet.server.manifest });
  const { host, guest } = await seatTwo(hostClient, clientOn(guestPlatform), {
    stake,
  });
  const { seats } = host.state.terms;
  const { address } = await guestPlatform.purse(accessOf(devnet.base.server));
  const before = await balance(address);
  expect(await balance(seats[1].account)).toBeGreaterThan(0n);
  await playTurns([host, guest], 2);
  await expect(hostClient.delete(host.id)).rejects.toThrow('still holds your stake');
  await expect(guest.leave()).rejects.toThrow('has begun');
  const spectator = await clientOn(nodePlatform({ manifest: devnet.server.manifest })).spectate(
    await host.watchLink(),
  );
  await host.sessions[0].resign();
  await Promise.all([finished(host), finished(guest)]);
  await expect.poll(() => spectator.state.entries.at(-1)?.type).toBe('closing');
  expect(spectator.state.error).toBeUndefined();
  spectator.close();
  expect(guest.sessions[0].view.closing.payouts).toEqual([0n, 2n * stake]);
  expect(await balance(address)).toBeGreaterThan(before + 2n * stake);
  for (const { account } of seats) expect(await balance(account)).toBeLessThan(parseEther('0.0001'));
  await hostClient.delete(host.id);
  expect(await hostClient.list()).toEqual([]);
});

test('nothing is signed while the wallet refuses to pay, and a retry goes on', async () => {
  const honest = nodePlatform(devnet.base);
  let isRefusing = true;
  const purse = async (access) => {
    const real = await honest.purse(access);
    return {
      ...real,
      send: (to, wei) =>
        isRefusing ? Promise.reject(new ChainError('declined', 'No.')) : real.send(to, wei),
    };
  };
  const host = await clientOn(nodePlatform(devnet.base)).host({
    game: 'reversi',
    seats: ['me', 'open'],
    name: 'Ann',
    stake,
  });
  const guest = await invited(clientOn({ ...honest, purse }), host.state.link);
  await guest.accept('Ben');
  expect((await guest.until(({ error }) => Boolean(error))).error.code).toBe('funds');
  expect(guest.sessions).toEqual([]);
  isRefusing = false;
  guest.retry();
  await underWay(host, guest);
  expect(guest.state.error).toBeUndefined();
});

test('a closed game is guarded in the background, and yields to a tab that asks', async () => {
  const platform = nodePlatform(devnet.base);
  const first = clientOn(platform);
  const { host, guest } = await seatTwo(first, clientOn(nodePlatform(devnet.base)), { stake });
  await playTurns([host, guest], 2);
  await host.close();
  await guest.sessions[0].until(({ routes }) => routes[0] === 'gone');
  await guest.sessions[0].claim();
  await guest.sessions[0].until(({ phase }) => phase === 'refuting');
  first.guard();
  await expect.poll(() => first.list()).toMatchObject([{ phase: 'refuting', deadline: expect.any(Number) }]);
  await inPhase(await clientOn(platform).reopen(host.id), 'playing');
});

test('a guest refuses a chain whose contracts are not its own build', async () => {
  const host = await clientOn(nodePlatform(devnet.base)).host({
    game: 'reversi',
    seats: ['me', 'open'],
    name: 'Ann',
    stake,
  });
  const manifest = {
    ...devnet.server.manifest,
    adjudicator: { ...devnet.server.manifest.adjudicator, codeHash: `0x${'1'.repeat(64)}` },
  };
  const guest = await invited(clientOn(nodePlatform({ ...devnet.base, manifest })), host.state.link);
  await guest.accept('Ben');
  await expect(inPhase(guest, 'playing')).rejects.toThrow(/adjudicator .* has other code/);
  expect((await host.until(({ error }) => Boolean(error))).error.message).toContain(
    'Ben left without signing',
  );
});

test('a wiped devnet is named, and its game can then be deleted', async () => {
  const platform = nodePlatform(devnet.base);
  const table = await clientOn(platform).host({ game: 'reversi', seats: ['me', 'me'], name: 'Ann', stake });
  await underWay(table);
  await table.close();
  const { url, config } = devnet.base.server;
  const lease = await platform.store.lease(table.id, 'force');
  const server = { url, config: { ...config, chain: { ...config.chain, devnetId: 'an earlier one' } } };
  await lease.save({ ...lease.record, server }, (await platform.store.list())[0]);
  await lease.release();
  const later = clientOn(platform);
  await expect(later.reopen(table.id)).rejects.toMatchObject({ code: 'wiped' });
  await later.delete(table.id);
  expect(await later.list()).toEqual([]);
});

test('`join` seats a bot that goes on after it is killed, and reports the payout', async () => {
  const data = mkdtempSync(join(tmpdir(), 'countersign-join-'));
  onTestFinished(() => rmSync(data, { recursive: true }));
  const host = await clientOn(nodePlatform(devnet.base)).host({
    game: 'reversi',
    seats: ['open', 'me'],
    name: 'Ann',
    stake,
  });
  const args = ['join', host.state.link, '--bot', '1', '--game', 'reversi', '--data', data, '--json'];
  const first = startCommand(args);
  await underWay(host);
  const [session] = host.sessions;
  await session.until(({ turn }) => turn === 1);
  await first.stop('SIGKILL');
  const second = runCommand(args);
  await playTurns([host], 1);
  await session.until(({ turn }) => turn === 3);
  await session.resign();
  const { status, records } = await second;
  expect(status).toBe(0);
  expect(records()).toMatchObject([
    { turns: 3, winners: [0], ending: 'cooperative', payouts: [`${2n * stake}`, '0'] },
  ]);
  expect(host.state.seats[0].name).toBe('Easy bot');
});

test("another's server is not believed about a chain with real money", () => {
  const serverOn = (url, id) => ({
    url,
    config: { chain: { id, rpc: 'rpc', faucet: null, devnetId: null } },
  });
  const rpcOf = (own, foreignId, termsId?) =>
    venueAt({ server: own }, serverOn('https://theirs.test/', foreignId), undefined, termsId).ledger?.access
      .rpc;
  const own = serverOn('https://mine.test/', 1);
  expect([rpcOf(undefined, 1), rpcOf(own, 10)]).toEqual([undefined, undefined]);
  expect([rpcOf(own, 1), rpcOf(own, 31337, 1)]).toEqual(['https://mine.test/rpc', 'https://mine.test/rpc']);
  expect(rpcOf(own, 31337)).toBe('https://theirs.test/rpc');
});

test('a game with no stake is not deleted while its dispute is open', async () => {
  const client = clientOn(nodePlatform(devnet.base));
  const { host, guest } = await seatTwo(client, clientOn(nodePlatform(devnet.base)));
  await playTurns([host, guest], 1);
  await guest.close();
  await host.sessions[0].claim();
  await host.sessions[0].until(({ phase }) => phase === 'refuting');
  await expect(client.delete(host.id)).rejects.toMatchObject({ code: 'funds' });
  expect(host.state.phase).toBe('playing');
});
