import { generatePrivateKey } from 'viem/accounts';
import { expect, test, vi } from 'vitest';
import { accessOf, alarmOf, badgeOf, ChainError, connectChain } from '../../channel/index.ts';
import { addressOf } from '../../channel/local.ts';
import { WINDOWS } from '../../channel/model/proposal.ts';
import { fundingSeconds } from '../../channel/table/life/funding-time.ts';
import { evidenceIn } from '../../channel/transcript/format.ts';
import { atStage, finished, STAKE as stake, useDevnet, wordsAt } from './devnet.ts';
import { clientOn, invited, nodePlatform, playTurns, seatTwo, underWay } from './platform.ts';

const devnet = useDevnet();
const firstIn = async ({ client }) => (await client.list())[0];

/** A platform's purse, with some of its members replaced. */
function purseWith(change) {
  const { purse } = nodePlatform();
  return { purse: async (access) => ({ ...(await purse(access)), ...change }) };
}

/** Ben takes a seat, and his wallet declines, so he never signs the opening. */
async function unpaidTable(send = () => Promise.reject(new ChainError('declined', 'No.'))) {
  const ann = await devnet.player();
  const ben = await devnet.player(purseWith({ send }));
  const host = await ann.client.host({ game: 'reversi', seats: ['me', 'open'], name: 'Ann', stake });
  const guest = await invited(ben.client, host.state.link);
  await guest.accept('Ben');
  await Promise.all([atStage(host, 'opening'), guest.until(({ error }) => error?.code === 'funds')]);
  return { ann, ben, host, guest };
}

async function strangerAt(terms) {
  const account = generatePrivateKey();
  await devnet.server.fund(addressOf(account), 10n * stake);
  return connectChain({ rpcUrl: devnet.server.rpc }).port({ terms, keys: [], account });
}

test('winnings follow a seat to the device that it moves to', async () => {
  const [ann, ben, phone] = [await devnet.player(), await devnet.player(), await devnet.player()];
  const { host, guest } = await seatTwo(ann.client, ben.client, { stake });
  await playTurns([host, guest], 1);
  const moved = await phone.client.reopen(await phone.client.importSeat(await guest.exportSeat()));
  await underWay(moved);
  await host.sessions[0].resign();
  await finished(moved);
  expect(wordsAt(moved)).toContain('2 ETH was paid to your wallet');
  expect((await devnet.balance(phone.address)) / stake).toBe(12n);
  expect((await devnet.balance(ben.address)) / stake).toBe(8n);
});

test('where winnings can’t follow, the device that the seat moves to names the address', async () => {
  const [ann, ben, phone] = [
    await devnet.player(),
    await devnet.player(purseWith({ followsSeat: false })),
    await devnet.player(),
  ];
  const { host, guest } = await seatTwo(ann.client, ben.client, { stake });
  expect(guest.state.standing.money.fixedPayout).toBe(ben.address);
  const moved = await phone.client.reopen(await phone.client.importSeat(await guest.exportSeat()));
  await underWay(moved);
  await host.sessions[0].resign();
  await finished(moved);
  expect(wordsAt(moved)).toContain(`2 ETH was paid to ${ben.address}`);
  await ben.hasGained('1');
});

test('a host whose guest never pays cancels at once, and the guest is told', async () => {
  const { ann, ben, host, guest } = await unpaidTable();
  await expect.poll(async () => badgeOf((await firstIn(ben)).standing, 0).text).toBe('Not paid');
  expect((await firstIn(ben)).standing.money).toMatchObject({ place: 'unpaid', atStake: 0n });
  expect(host.state.standing.actions).toContain('leave');
  await host.leave();
  await ann.hasGained('0');
  expect(await ann.client.list()).toEqual([]);
  expect((await guest.until(({ phase }) => phase === 'stopped')).error.message).toMatch(
    /^Ann closed this table/,
  );
});

test.each([
  [
    'at the deadline',
    async (host) => Promise.all([devnet.pass(fundingSeconds(WINDOWS.live).most, host), finished(host)]),
  ],
  ['when it leaves', (host) => host.leave()],
])('a seat whose deposit another has paid without signing gets its own stake back %s', async (_, giveUp) => {
  const { ann, host } = await unpaidTable();
  const stranger = await strangerAt(host.state.terms);
  for (const seat of [0, 1]) await stranger.send({ call: 'deposit', seat });
  await host.sessions[0].until(({ paid }) => paid === 0b11);
  await giveUp(host);
  await ann.hasGained('0');
});

test('a payment that may still arrive is not asked for again, keeps its key, and comes back', async () => {
  const send = vi.fn(() => Promise.reject(new ChainError('stuck', 'Not yet.')));
  const { ben, guest } = await unpaidTable(send);
  await expect(guest.leave()).rejects.toThrow('may still be on its way');
  const [[account]] = send.mock.calls;
  await devnet.server.fund(account, stake);
  guest.retry();
  await vi.waitFor(() => ben.hasGained('1'), 20_000);
  expect(send).toHaveBeenCalledTimes(1);
});

test('a game that never started says so, in the list and in its replay', async () => {
  const { ann, host } = await unpaidTable();
  await devnet.pass(fundingSeconds(WINDOWS.live).most, host);
  await finished(host);
  expect(wordsAt(host)).toMatch(/^The game never started\..*back in your wallet/);
  expect(badgeOf((await ann.client.history(host.id)).standing, 0).text).toBe('The game never started');
});

test('after a devnet is wiped, a game keeps its result, and one without says why it ended', async () => {
  const ann = await devnet.player();
  const tables = [];
  for (const isOver of [true, false]) {
    const table = await ann.client.host({
      game: 'reversi',
      seats: ['me', 'me'],
      name: ['Ann', 'Ben'],
      stake,
    });
    await underWay(table);
    if (isOver) await Promise.all([table.sessions[1].resign(), finished(table)]);
    await table.close();
    const lease = await ann.platform.store.lease(table.id, 'force');
    const { url, config } = lease.record.server;
    const server = { url, config: { ...config, chain: { ...config.chain, devnetId: 'an earlier one' } } };
    await lease.save({ ...lease.record, server, swept: false }, await ann.platform.store.summary(table.id));
    await lease.release();
    await expect(ann.client.reopen(table.id)).rejects.toMatchObject({ code: 'wiped' });
    tables.push(table);
  }
  const games = await ann.client.list({ status: 'finished' });
  expect(games.map(({ standing }) => badgeOf(standing, 0).text)).toEqual(['Chain was reset', 'Ann won']);
});

test('a guard that can’t load a game still refutes a stale state, and shows the game as urgent', async () => {
  const [ann, ben] = [await devnet.player(), await devnet.player()];
  const { host, guest } = await seatTwo(ann.client, ben.client, { stake });
  await playTurns([host, guest], 4);
  const stale = evidenceIn(await guest.sessions[0].log(), 1);
  const { terms } = host.state;
  const { identity } = guest.sessions[0].record;
  await Promise.all([ann.client.close(), ben.client.close()]);
  const cheat = connectChain({ rpcUrl: accessOf(devnet.base.server).rpc }).port({
    terms,
    keys: [],
    account: identity.account,
  });
  await cheat.send({ call: 'dispute', ...stale });

  const loadKit = vi.fn(() => Promise.reject(new Error('Broken')));
  const client = clientOn({ ...ann.platform, loadKit });
  client.guard();
  await expect.poll(async () => (await cheat.read()).dispute.turn).toBe(4);
  const listed = async () => (await firstIn({ client })).standing;
  await expect
    .poll(async () => badgeOf(await listed(), 0))
    .toEqual({ text: expect.stringMatching(/^Not guarded/), tone: 'urgent' });
  expect(alarmOf(await listed())).toMatch(/can’t be guarded\. A bug has stopped this: Broken/);
  expect(loadKit).toHaveBeenCalledTimes(1);
});
