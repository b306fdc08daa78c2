import { expect, test, vi } from 'vitest';
import { badgeOf, ClientError, onlookerFeed, Scoresheet, seatFeed } from '../../channel/index.ts';
import { upgradeSummary } from '../../channel/table/life/summary.ts';
import { openingPosition } from '../../src/index.ts';
import auction from '../engine/auction/rules.ts';
import { atStage, finished, wordsAt } from './devnet.ts';
import { clientOn, inPhase, invited, nodePlatform, playTurns, seatTwo, underWay } from './platform.ts';
import { useRelay } from './relay.ts';

const relay = useRelay();
const TWO = { game: 'reversi', seats: ['me', 'open'], name: 'Ann' } as const;
const AUCTION = { loadKit: async () => ({ game: auction }) };

async function seatedGuest(hostClient, guestClient) {
  const host = await hostClient.host({ ...TWO, manualStart: true });
  const guest = await invited(guestClient, host.state.link);
  await guest.accept('Ben');
  await guest.until(({ mine }) => mine.length > 0);
  await host.until(({ seats }) => seats[1].online);
  return { host, guest };
}

/** Ann, Ben and Cleo, about to make their sealed bids. */
async function bidders() {
  const host = await relay
    .client(AUCTION)
    .host({ game: 'auction', seats: ['me', 'open', 'open'], name: 'Ann' });
  const tables = [host];
  for (const name of ['Ben', 'Cleo']) {
    tables.push(await invited(relay.client(AUCTION), host.state.link));
    await tables.at(-1).accept(name, { seat: tables.length - 1 });
  }
  await Promise.all(tables.map((table) => table.until(({ standing }) => standing.toChoose !== 0)));
  return tables;
}

test('a guest is told when the host has gone, and when the host deletes the table from the list', async () => {
  const hostClient = relay.client();
  const { host, guest } = await seatedGuest(hostClient, relay.client());
  await host.close();
  await guest.until(({ standing }) => standing.away === 0b01);
  expect(wordsAt(guest)).toMatch(/^Ann is away/);
  await hostClient.delete(host.id);
  expect((await inPhase(guest, 'stopped')).error.message).toMatch(/^The host has closed this table/);
  expect(await hostClient.list()).toEqual([]);
});

test('a guest who is not looking finds a closed table in the list, with the reason', async () => {
  const client = relay.client();
  client.guard();
  const { host, guest } = await seatedGuest(relay.client(), client);
  await guest.close();
  await host.leave();
  await expect.poll(async () => badgeOf((await client.list())[0].standing, 0).text).toBe('Table closed');
  expect((await inPhase(await client.reopen(guest.id), 'stopped')).error.code).toBe('cancelled');
  await expect.poll(() => client.list()).toEqual([]);
});

test('a player is told when the other deletes a running game', async () => {
  const hostClient = relay.client();
  const { host, guest } = await seatTwo(hostClient, relay.client());
  await playTurns([host, guest], 2);
  await hostClient.delete(host.id);
  await guest.until(({ standing }) => standing.departed === 0b01);
  await guest.until(({ standing }) => standing.actions.includes('claim'));
  expect(wordsAt(guest)).toBe('Ann left the game. You can take the win, or keep waiting.');
});

test('a lobby stays on the air while its host looks elsewhere', async () => {
  const client = relay.client();
  client.guard();
  const host = await client.host(TWO);
  await host.close();
  const guest = await invited(relay.client(), host.state.link);
  await guest.accept('Ben');
  await underWay(guest);
  await expect.poll(() => client.list()).toMatchObject([{ status: 'running', myTurn: true }]);
});

test('a resignation after a seal is shown to the others at once', async () => {
  const [ann, ben] = await bidders();
  await ben.sessions[0].play({ amount: 2 });
  await ben.sessions[0].resign();
  await ann.until(({ standing }) => standing.resigned === 0b010);
  expect(wordsAt(ann)).toBe('Make your plan. Ben resigned, which counts from their next turn.');
  expect(ben.state.standing.risk).toBe('others');
});

test('a seat whose seal another’s exit has undone is told why, and the one who left watches on', async () => {
  const [ann, ben, cleo] = await bidders();
  await ann.sessions[0].play({ amount: 2 });
  await cleo.sessions[0].resign();
  await ann.until(({ standing }) => standing.forfeit !== undefined && standing.toChoose !== 0);
  expect(wordsAt(ann)).toBe('Make your plan. Cleo resigned, so any plan that was sealed is open again.');

  await cleo.until(({ standing }) => standing.stage === 'out' && !standing.risk);
  for (const { sessions } of [ann, ben])
    sessions[0].on(
      'change',
      ({ canChoose }) => canChoose && void sessions[0].play({ amount: 3 }).catch(() => {}),
    );
  await Promise.all([ann, ben].map(({ sessions }) => sessions[0].refresh()));
  await Promise.all([finished(ann), atStage(cleo, 'over')]);
  expect(cleo.state.spectator.state.position).toEqual(ann.sessions[0].view.position);
  expect(cleo.state.standing.outcome).toEqual(ann.state.standing.outcome);
});

test('an onlooker sees who still plans, and a seat sees who has sealed', async () => {
  const [ann] = await bidders();
  const [session] = ann.sessions;
  const at = { turn: 2, history: [], cut: 0 };
  expect(onlookerFeed(auction, session.view.position, at).thinking).toBe(0b111);
  expect(onlookerFeed(auction, openingPosition(auction, {}, 3), at).thinking).toBe(0);
  await session.play({ amount: 1 });
  expect(seatFeed(auction, session.view, new Scoresheet(auction)).thinking).toBe(0b110);
});

test('a bug stops its table once, and a failed download is tried again', async () => {
  const platform = nodePlatform();
  const table = await clientOn(platform).host({ game: 'reversi', seats: ['me', 'me'], name: 'Ann' });
  await underWay(table);
  await table.close();
  const failingOnce = (error) => vi.fn(platform.loadKit).mockRejectedValueOnce(error);

  const buggy = await clientOn({ ...platform, loadKit: failingOnce(new TypeError('x is undefined')) }).reopen(
    table.id,
  );
  const { error } = await buggy.until((state) => Boolean(state.error));
  expect([buggy.state.phase, error.code, error.cause]).toEqual([
    'stopped',
    'bug',
    new TypeError('x is undefined'),
  ]);
  await buggy.close();

  const loadKit = failingOnce(new ClientError('unreachable', 'Offline.'));
  const offline = await clientOn({ ...platform, loadKit }).reopen(table.id);
  await offline.until(({ standing }) => standing.trouble === 'Offline.');
  await underWay(offline);
  expect(offline.state.error).toBeUndefined();
});

test('waiting on a session ends when it closes', async () => {
  const table = await clientOn(nodePlatform()).host({ game: 'reversi', seats: ['me', 'me'], name: 'Ann' });
  await underWay(table);
  const waiting = expect(table.sessions[0].until(({ turn }) => turn > 0)).rejects.toThrow('session-closed');
  await table.close();
  await waiting;
});

test.each([
  [{ status: 'finished', phase: 'closed', ending: { kind: 'abort', shares: [1, 1] } }, 'Game aborted', 0n],
  [{ status: 'finished' }, 'Chain was reset', 0n],
  [{ status: 'running', phase: 'ending', ending: { kind: 'agreed', shares: [1, 1] } }, 'Not settled yet', 5n],
  [{ status: 'running', phase: 'playing', myTurn: true }, 'Your move', 5n],
  [{ status: 'running' }, 'Starting', 0n],
  [{ status: 'waiting' }, 'Waiting for players', 0n],
])('a summary of version 1 gets a true standing: %o', (fields, text, atStake) => {
  const first = {
    version: 1,
    room: 'a',
    stake: 5n,
    owed: 0n,
    names: ['Ann', 'Ben'],
    mine: [0],
    turn: 3,
    ...fields,
  };
  const { standing, ending } = upgradeSummary(first);
  expect([badgeOf(standing, 0).text, standing.money.atStake]).toEqual([text, atStake]);
  expect(ending).toEqual(fields.phase === 'closed' ? fields.ending : undefined);
});
