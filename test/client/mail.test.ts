import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hexToBytes } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { badgeOf, findServer, parseLink, waitsForPlayer } from '../../channel/index.ts';
import { roomIdOf } from '../../channel/model/share-link.ts';
import { createIdentity } from '../../channel/model/signing/identity.ts';
import { Sealer } from '../../channel/network/envelopes.ts';
import { MAIL_LIMITS } from '../../channel/relay.ts';
import { startServer } from '../../cli/server/start-server.ts';
import { newSender, visit } from '../server/mail-client.ts';
import { SHORTEST_GAME } from '../support/page-games.ts';
import { atStage, finished, wordsAt } from './devnet.ts';
import { mayChoose, move, startedByMail } from './mailed-game.ts';
import { clientOn, inPhase, invited, nodePlatform, playTurns, seatTwo } from './platform.ts';
import { useRelay } from './relay.ts';
import { notingPuts, seatWhen, skipSeconds, visitor } from './visitor.ts';

const relay = useRelay();
const DAY = 86_400;
const text = (words) => new TextEncoder().encode(words);

/** A table that is given up within moments of its opening waits for the others to connect. Here none will. */
function withoutLingering(act) {
  return (table) => {
    skipSeconds(3);
    return act(table);
  };
}
const leave = withoutLingering((table) => table.leave());
const stopped = withoutLingering((table) => inPhase(table, 'stopped'));

const delivered = (table, where) => table.until(({ standing }) => standing.delivery === where);
const chatIn = async (session) =>
  (await session.log()).flatMap(({ type, body }) => (type === 'note' ? new TextDecoder().decode(body) : []));

test('two players who are never online together start and finish a game, with one visit a move', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  for (const turn of SHORTEST_GAME.keys()) await [ann, ben][turn % 2].visit(move);
  for (const player of [ben, ann])
    expect((await player.visit(finished)).standing.outcome).toMatchObject({ kind: 'rules', shares: [1, 0] });
});

test('an invitation shows who invites to what while its host is away, and its answer waits for the host', async () => {
  const link = await visitor(relay.platform()).invite();
  const table = await invited(relay.client(), link);
  expect(table.state).toMatchObject({
    proposal: { game: 'reversi' },
    seats: [{ name: 'Ann' }, { kind: 'open' }],
  });
  await table.accept('Ben');
  await delivered(table, 'mailed');
  expect(wordsAt(table)).toBe(
    'Waiting for Ann. Your answer waits at the server. You can close this page, and look in later.',
  );
});

test('a guest who learns of its seat by mail is not counted as away', async () => {
  const [ann, ben] = [visitor(relay.platform()), visitor(relay.platform())];
  await ben.accept(await ann.invite({ manualStart: true }), 'Ben');
  await ann.visit((table) => table.until(({ seats }) => seats[1].name === 'Ben'));
  const { standing } = await ben.visit((table) => delivered(table, 'reached'));
  expect(standing.away).toBe(0b01);
});

test('of two who accept one seat by mail, one plays and the other is told that the table is full', async () => {
  const [ann, ben, cleo] = [0, 1, 2].map(() => visitor(relay.platform()));
  const link = await ann.invite();
  await ben.accept(link, 'Ben');
  await cleo.accept(link, 'Cleo');
  const { terms } = await ann.visit((table) => atStage(table, 'opening'));
  const [seated, late] = terms.seats[1].name === 'Ben' ? [ben, cleo] : [cleo, ben];
  await seated.visit((table) => atStage(table, 'playing'));
  expect((await late.visit(stopped)).error.code).toBe('full');
  expect((await inPhase(await relay.client().open(link), 'stopped')).error.code).toBe('full');
});

test('a guest that gives up its seat, and a host that closes the table, say so by mail', async () => {
  const [ann, ben, cleo] = [0, 1, 2].map(() => visitor(relay.platform()));
  const link = await ann.invite({ manualStart: true });
  await ben.accept(link, 'Ben');
  await ann.visit((table) => table.until(({ seats }) => seats[1].name === 'Ben'));
  await ben.visit(leave);
  await ann.visit((table) => table.until(({ seats }) => seats[1].kind === 'open'));
  await cleo.accept(link, 'Cleo');
  await ann.visit(leave);
  expect((await cleo.visit(stopped)).error.code).toBe('cancelled');
});

test('a player is told whether a move is still here, waits at the server, or has reached the other', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(async (table) => {
    await mayChoose(table);
    await relay.stop();
    await move(table);
    await table.until(({ standing }) => standing.delivery === 'unsent' && standing.isOffline);
    expect(wordsAt(table)).toContain('hasn’t left this device');
    await relay.start();
    await delivered(table, 'mailed');
    expect(wordsAt(table)).toMatch(
      /^Waiting for Ben\. Your move waits at the server for Ben\. Open this site again within 3 days/,
    );
  });
  await ben.visit(mayChoose);
  await ann.visit(async (table) => {
    await seatWhen(table, ({ turn }) => turn === 1);
    await table.until(({ standing }) => standing.turn === 1 && !standing.isCatchingUp);
    expect(wordsAt(table)).toMatch(/^Waiting for Ben\. Your move has reached Ben\./);
  });
});

test('no claim is offered against a seat whose move waits, however late the other returns', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(move);
  await ben.visit(move);
  skipSeconds(4 * DAY);
  await ann.visit(async (table) => {
    const offered = [];
    table.subscribe(({ standing }) => offered.push(...standing.actions));
    await mayChoose(table);
    expect(offered).toContain('resign');
    expect(offered).not.toContain('claim');
  });
});

test('a seat’s time runs only from when its mail is there, also after the relay has lost it', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(async (table) => move(table).then(() => delivered(table, 'mailed')));
  await relay.stop();
  await relay.start();
  skipSeconds(4 * DAY);
  await ann.visit(async (table) => {
    const offered = [];
    table.subscribe(({ standing }) => offered.push(...standing.actions));
    await table.until(({ standing }) => standing.deadline?.at > Date.now() + 2.9 * DAY * 1000);
    expect(offered).not.toContain('claim');
    skipSeconds(3 * DAY);
    await table.until(({ standing }) => standing.actions.includes('claim'));
  });
  await ben.visit(mayChoose);
});

test('an offer, its refusal, a resignation and a rematch all reach a player who was away', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(move);
  await ben.visit(async (table) => (await move(table)).offer('draw'));
  await ann.visit(async (table) => (await seatWhen(table, ({ offer }) => offer?.kind === 'draw')).decline());
  await ben.visit(async (table) =>
    (await seatWhen(table, ({ offer, turn }) => turn === 2 && !offer)).resign(),
  );
  await ann.visit(async (table) => {
    expect((await finished(table)).standing.outcome.forfeit).toEqual({ seats: 0b10, how: 'resigned' });
  });
  await ben.visit((table) => finished(table).then(() => table.rematch()));

  // Ann only has the app open.
  const client = clientOn(ann.platform);
  client.guard();
  await expect.poll(async () => waitsForPlayer((await client.list())[0].standing)).toBe(true);
  expect(badgeOf((await client.list())[0].standing, Date.now()).text).toBe('You won · Rematch offered');
  await client.close();

  const { nextTable } = await ann.visit(async (table) => {
    await inPhase(table, 'playing');
    await table.rematch();
    return (await table.until(({ rematch }) => Boolean(rematch.next))).standing;
  });
  await ben.visit((table) => table.until(({ rematch }) => Boolean(rematch.next)));
  const next = await clientOn(ann.platform).reopen(nextTable);
  expect((await atStage(next, 'opening')).standing.names).toEqual(['Ben', 'Ann']);
});

test('a draw that is accepted by mail ends the game for both', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(move);
  await ben.visit(async (table) => (await move(table)).offer('draw'));
  await ann.visit(async (table) =>
    (await seatWhen(table, ({ offer }) => offer?.kind === 'draw')).offer('draw'),
  );
  for (const player of [ben, ann])
    expect((await player.visit(finished)).standing.outcome.kind).toBe('agreed');
});

test('more notes than a slot holds all arrive in order, over several visits', async () => {
  const { ann, ben } = await startedByMail(relay.platform);
  await ann.visit(move);
  const lines = Array.from({ length: 300 }, (_, line) => `${line}`.padEnd(line % 100 ? 100 : 60_000));
  await ann.visit(async (table) => {
    const session = await seatWhen(table, () => true);
    await Promise.all(lines.map((line) => session.note('chat', text(line))));
  });
  let read = [];
  let visits = 0;
  for (; read.length < lines.length; visits++) {
    await ben.visit(async (table) => {
      const session = await seatWhen(table, () => true);
      await expect.poll(async () => (await chatIn(session)).length).toBeGreaterThan(read.length);
      read = await chatIn(session);
    });
    await ann.visit((table) =>
      table.until(({ phase, standing }) => phase === 'playing' && !standing.isCatchingUp),
    );
  }
  expect(read).toEqual(lines);
  expect(visits).toBeGreaterThan(1);
});

test('a live game between seats that are here writes no mail, beyond its invitation', async () => {
  const { puts, WebSocket } = notingPuts();
  const { host, guest } = await seatTwo(relay.client({ WebSocket }), relay.client({ WebSocket }));
  await host.sessions[0].note('chat', text('Good luck'));
  await playTurns([host, guest], 20);
  await guest.sessions[0].resign();
  await Promise.all([finished(host), finished(guest)]);
  expect(puts.map(({ shelf }) => shelf).filter((shelf) => shelf !== 'door')).toEqual([]);
  expect(puts.length).toBeLessThanOrEqual(2);
});

test('the relay’s files hold no plaintext, and someone with the link can’t read, replace or crowd out mail', async () => {
  const data = mkdtempSync(join(tmpdir(), 'countersign-mail-'));
  const running = await startServer({ port: 0, data });
  onTestFinished(() => running.stop().then(() => rmSync(data, { recursive: true })));
  const server = await findServer(running.url);
  const { ann, ben, link } = await startedByMail(() => nodePlatform({ server }));
  const { secret } = parseLink(link);
  const room = roomIdOf(secret);
  const words = 'meet me at the fountain';
  const { terms } = await ann.visit(async (table) => {
    await (await move(table)).note('chat', text(words));
    return table.state;
  });

  const files = readdirSync(data, { recursive: true }).map((name) => join(data, name));
  const stored = Buffer.concat(
    files.filter((file) => statSync(file).isFile()).map((file) => readFileSync(file)),
  );
  expect(stored.length).toBeGreaterThan(1000);
  for (const plain of [words, 'reversi', 'signature', terms.seats[1].account, room])
    expect(stored.includes(plain)).toBe(false);

  const stranger = await visit(running.url, room);
  const annKey = hexToBytes(terms.seats[0].key);
  const [slot] = await stranger.fetch([{ key: annKey }]);
  // It knows the link and every seat's public key, and may pose as the reader.
  for (const { key } of terms.seats)
    expect(new Sealer(secret, key, createIdentity().key).open(slot.body, terms.seats[0].key)).toEqual([]);
  expect(await stranger.put({ ...slot, serial: slot.serial + 1, body: text('other') })).toBe('forged');
  expect(await stranger.put(slot)).toBe('stale');
  for (let count = 0; count < 2 * MAIL_LIMITS.doorSlots; count++)
    for (const shelf of ['door', 'table']) await stranger.put(newSender().slot(room, shelf));
  stranger.socket.close();

  expect(await ben.visit((table) => move(table).then(chatIn))).toEqual([words]);
  await ann.visit(mayChoose);
});

test('a relay that has no space for mail says so, and live play goes on', async () => {
  const running = await startServer({ port: 0, mailQuotas: { totalBytes: 1 } });
  onTestFinished(running.stop);
  const server = await findServer(running.url);
  const guestClient = clientOn(nodePlatform({ server }));
  const { host, guest } = await seatTwo(clientOn(nodePlatform({ server })), guestClient, {
    windows: 'correspondence',
  });
  await guest.close();
  await move(host);
  const { standing } = await host.until(
    ({ standing }) => standing.delivery === 'unsent' && Boolean(standing.trouble),
  );
  expect(standing.trouble).toMatch(/^The server has no space left for mail\./);
  expect(badgeOf(standing, Date.now()).text).toBe('Not sent yet');
  skipSeconds(4 * DAY);
  await host.until(({ standing }) => !standing.isCatchingUp);
  await expect(host.claim()).rejects.toThrow('nothing to claim');
  const back = await guestClient.reopen(guest.id);
  await mayChoose(back);
  await playTurns([host, back], 4);
});
