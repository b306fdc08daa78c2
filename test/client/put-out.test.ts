import { expect, test, vi } from 'vitest';
import { LogVerifier, readTranscript, standingOfLog, writeTranscript } from '../../channel/index.ts';
import { Switchboard } from '../../channel/network/switchboard.ts';
import { nodeEd25519 } from '../../channel/node.ts';
import { decodeMessage } from '../../channel/protocol/messages.ts';
import reversi from '../../games/reversi/rules.ts';
import auction from '../engine/auction/rules.ts';
import { atStage, finished, STAKE, useDevnet, wordsAt } from './devnet.ts';
import { clientOn, invited, playTurns, seatTwo, underWay } from './platform.ts';
import { useRelay } from './relay.ts';
import { skipSeconds } from './visitor.ts';

const relay = useRelay();
const devnet = useDevnet();
const AUCTION = { loadKit: async () => ({ game: auction }), chooseForBot: () => ({ amount: 2 }) };

const mayClaim = (table) => table.until(({ standing }) => standing.actions.includes('claim'));

async function leave(table, ...staying) {
  await table.close();
  for (const other of staying)
    await other.until(
      ({ standing: { away, deadline, isInFlight, isCatchingUp } }) =>
        away !== 0 && deadline !== undefined && !isInFlight && !isCatchingUp,
    );
}

async function verified(game, { terms, entries }) {
  const transcript = readTranscript(writeTranscript({ terms, entries }));
  await (await LogVerifier.create({ game, terms, ed25519: nodeEd25519 })).add(transcript.entries);
  return standingOfLog(game, transcript);
}

/** Ann hosts the auction for these guests, and all are about to bid. */
async function bidders(names, seats = ['me', ...names.map(() => 'open')]) {
  const clients = ['Ann', ...names].map(() => relay.client(AUCTION));
  const tables = [await clients[0].host({ game: 'auction', seats, name: 'Ann' })];
  for (const [index, name] of names.entries()) {
    tables.push(await invited(clients[index + 1], tables[0].state.link));
    await tables.at(-1).accept(name);
    await tables.at(-1).until(({ mine }) => mine.length > 0);
  }
  await underWay(...tables);
  for (const table of tables) await table.sessions[0].until(({ canChoose }) => canChoose);
  return { tables, clients };
}

function bidOn({ sessions: [session] }) {
  const bid = () => session.view.canChoose && session.play({ amount: 1 + session.view.seat }).catch(() => {});
  session.on('change', bid);
  bid();
}

test.each([
  ['no chain', async () => relay.platform()],
  ['a devnet', async () => (await devnet.player()).platform],
])(
  'with %s and no stake, a player takes the win after 30 seconds, and the other is told on return',
  async (_, platform) => {
    const [hostClient, guestClient] = [clientOn(await platform()), clientOn(await platform())];
    const { host, guest } = await seatTwo(hostClient, guestClient);
    await playTurns([host, guest], 3);
    const calls = [];
    host.sessions[0].on('transaction', ({ call }) => calls.push(call));
    await leave(guest, host);
    expect(wordsAt(host)).toMatch(/^Ben is away\. You can take the win in 0:(30|2\d)\./);
    await expect(host.claim()).rejects.toThrow('once the time');
    skipSeconds(30);
    await mayClaim(host);
    expect(wordsAt(host)).toBe('Ben left the game. You can take the win, or keep waiting.');
    await host.claim();
    await finished(host);
    expect(wordsAt(host)).toBe('You won. Ben kept the game waiting too long.');
    expect(calls).toEqual([]);
    await host.close();

    const back = await guestClient.reopen(guest.id);
    await atStage(back, 'over');
    expect(wordsAt(back)).toBe('Ann won. You kept the game waiting too long. That rests on Ann’s word.');
    await finished(back);
    const history = await hostClient.history(host.id);
    expect((await verified(reversi, history)).outcome).toEqual({
      kind: 'forfeit',
      shares: [1, 0],
      forfeit: { seats: 0b10, how: 'put-out' },
    });
    expect((await verified(reversi, await guestClient.history(guest.id))).turn).toBe(3);

    const unsigned = history.entries.map((entry) =>
      entry.type === 'put-out' ? { ...entry, signatures: [] } : entry,
    );
    await expect(verified(reversi, { ...history, entries: unsigned })).rejects.toThrow(
      'seat 0 did not sign the put-out',
    );
    const unsaid = history.entries.filter(({ type }) => type !== 'put-out');
    await expect(verified(reversi, { ...history, entries: unsaid })).rejects.toThrow('Turn 4 is wrong');
  },
);

test('a player who left before the opening was co-signed at their end is told too', async () => {
  const { receive } = Switchboard.prototype;
  const losing = vi.spyOn(Switchboard.prototype, 'receive').mockImplementation(function (bytes, ...rest) {
    const { type, seat } = decodeMessage(bytes.subarray(1));
    if (type !== 'signature' || seat !== 1) receive.call(this, bytes, ...rest);
  });
  const hostClient = relay.client();
  const host = await hostClient.host({ game: 'reversi', seats: ['me', 'open'], name: 'Ann' });
  const guest = await invited(relay.client(), host.state.link);
  await guest.accept('Ben');
  await atStage(guest, 'playing');
  expect(host.state.standing.stage).toBe('opening');
  await leave(host, guest);
  losing.mockRestore();
  skipSeconds(30);
  await mayClaim(guest);
  await guest.claim();
  await finished(guest);

  const back = await hostClient.reopen(host.id);
  await atStage(back, 'over');
  expect(wordsAt(back)).toBe('Ben won. You kept the game waiting too long. That rests on Ben’s word.');
  await finished(back);
});

test('a player who keeps waiting plays on when the other is back', async () => {
  const guestClient = relay.client();
  const { host, guest } = await seatTwo(relay.client(), guestClient);
  await playTurns([host, guest], 3);
  await leave(guest, host);
  skipSeconds(60);
  await mayClaim(host);
  const back = await guestClient.reopen(guest.id);
  await underWay(back);
  await playTurns([host, back], 4);
  expect(host.state.standing.actions).not.toContain('claim');
});

test('two of three play on without the third only once both have asked, and the third learns how it ended', async () => {
  const { tables, clients } = await bidders(['Ben', 'Cleo']);
  const [ann, ben, cleo] = tables;
  await leave(cleo, ann, ben);
  for (const table of [ann, ben]) bidOn(table);
  skipSeconds(30);
  await Promise.all([ann, ben].map(mayClaim));
  await ann.claim();
  await ben.until(({ standing }) => standing.wishers === 0b001);
  expect(wordsAt(ann)).toBe('Cleo left the game. The game goes on without them once the others agree.');
  expect(wordsAt(ben)).toMatch(/^Cleo left the game\. Ann would play on\./);
  expect(ben.state.standing.out).toBe(0);
  await ben.claim();
  const { outcome } = (await finished(ann)).standing;
  expect(outcome).toMatchObject({ kind: 'rules', shares: { 2: 0 } });
  expect((await finished(ben)).standing.outcome).toEqual(outcome);
  expect((await verified(auction, await clients[0].history(ann.id))).outcome).toEqual(outcome);
  await Promise.all([ann.close(), ben.close()]);

  const back = await clients[2].reopen(cleo.id);
  expect((await atStage(back, 'over')).standing.outcome.shares).toEqual(outcome.shares);
  expect(wordsAt(back)).toContain('You kept the game waiting too long.');
});

test('a host’s bot goes along with its host', async () => {
  const { tables } = await bidders(['Ben'], ['me', 'open', 1]);
  const [ann, ben] = tables;
  await leave(ben, ann);
  bidOn(ann);
  skipSeconds(30);
  await mayClaim(ann);
  await ann.claim();
  expect((await finished(ann)).standing.outcome).toMatchObject({ kind: 'rules', shares: { 1: 0 } });
});

test('a bot on its own takes the win when its patience has run out', async () => {
  const host = await relay.client().host({ game: 'reversi', seats: ['me', 'open'], name: 'Ann' });
  const bot = await invited(relay.client({ botPatience: 600 }), host.state.link);
  await bot.accept('Bot', { bot: 1 });
  await underWay(host, bot);
  await leave(host, bot);
  skipSeconds(60);
  await mayClaim(bot);
  expect(bot.state.standing.outcome).toBeUndefined();
  skipSeconds(540);
  expect((await finished(bot)).standing.outcome.shares).toEqual([0, 1]);
});

test('with a stake nobody can be put out', async () => {
  const { host, guest } = await seatTwo((await devnet.player()).client, (await devnet.player()).client, {
    stake: STAKE,
  });
  await playTurns([host, guest], 1);
  await expect(host.sessions[0].putOut(0b10)).rejects.toMatchObject({ reason: 'nothing-to-claim' });
});
