import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { open } from 'lmdb';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { encodeMail, MAIL_LIMITS } from '../../channel/network/mail-protocol.ts';
import { RELAY_CLOSE } from '../../channel/network/relay-protocol.ts';
import { openLmdbStore } from '../../cli/mail/lmdb-store.ts';
import { type RunningServer, startServer } from '../../cli/server/start-server.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { newSender, visit } from './mail-client.ts';
import { holdsTheRules } from './mail-rules.ts';
import { newRoom } from './relay-client.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-mail-test-'));
let server: RunningServer;
beforeAll(async () => {
  server = await startServer({ port: 0, trustProxy: true });
});
afterAll(async () => {
  await server.stop();
  rmSync(root, { recursive: true });
});

const [ann, bob] = [newSender(), newSender()];
const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
const foreign = { origin: 'https://elsewhere.example' };

async function serve(data: string) {
  const options = ['--relay-only', '--trust-proxy', '--json', '--port', '0', '--data', join(root, data)];
  const command = startCommand(['serve', ...options]);
  onTestFinished(async () => void (await command.stop()));
  return { ...command, url: (await command.nextRecord()).url };
}

holdsTheRules(() => openLmdbStore());
describe('with its file opened anew at every chance,', () => {
  holdsTheRules(() => openLmdbStore(mkdtempSync(join(root, 'reopened-')), Number.NEGATIVE_INFINITY));
});

it('gives a later visitor the slots that it asks for, and no others', async () => {
  const room = newRoom();
  const slots = [ann.slot(room, 'door'), ann.slot(room, 'table'), bob.slot(room, 'table')];
  const writer = await visit(server.url, room);
  for (const slot of slots) expect(await writer.put(slot)).toBe('kept');
  writer.socket.close();
  const reader = await visit(server.url, room);
  expect(await reader.fetch([bob, bob, newSender()])).toEqual([slots[2]]);
  expect(await reader.fetch([ann], true)).toEqual([slots[0], slots[1]]);
  expect(await (await visit(server.url, newRoom())).fetch([ann, bob], true)).toEqual([]);
});

it("pushes a stored slot to the room's other sockets whose last fetch asks for it", async () => {
  const room = newRoom();
  const [writer, reader, former] = await Promise.all([1, 2, 3].map(() => visit(server.url, room)));
  for (const socket of [writer, reader, former]) await socket.fetch([ann], true);
  await former.fetch([bob]);
  for (const slot of [ann.slot(room, 'table', 2), bob.slot(room, 'door')]) {
    expect(await writer.put(slot)).toBe('kept');
    expect(await reader.answer()).toEqual({ type: 'slot', slot });
  }
  expect(await writer.put(ann.slot(room, 'table', 1))).toBe('stale');
  for (const socket of [writer, reader, former]) expect(await socket.fetch([])).toEqual([]);
});

it('carries the largest slot of each shelf, and refuses a larger one', async () => {
  const room = newRoom();
  const socket = await visit(server.url, room);
  for (const shelf of ['door', 'table'] as const) {
    const largest = ann.slot(room, shelf, Number.MAX_SAFE_INTEGER, MAIL_LIMITS.bodyBytes[shelf]);
    expect(await socket.put(ann.slot(room, shelf, 1, largest.body.length + 1))).toBe('too-large');
    expect(await socket.put(largest)).toBe('kept');
    expect(await socket.fetch(shelf === 'table' ? [ann] : [], shelf === 'door')).toEqual([largest]);
  }
});

it('lets nobody but its sender replace a slot, or move it to another room or shelf', async () => {
  const room = newRoom();
  const socket = await visit(server.url, room);
  const [kept, next] = [ann.slot(room, 'table'), ann.slot(room, 'table', 2)];
  await socket.put(kept);
  for (const forged of [
    { ...bob.slot(room, 'table', 2), sender: ann.key },
    { ...next, serial: 3 },
    { ...next, body: kept.body },
    { ...next, sender: new Uint8Array(32).fill(255) },
    { ...ann.slot(room, 'door', 2), shelf: 'table' as const },
    ann.slot(newRoom(), 'table', 2),
  ])
    expect(await socket.put(forged)).toBe('forged');
  expect(await socket.fetch([ann])).toEqual([kept]);
});

it('answers a burst in order, declining what it will not work on', async () => {
  const room = newRoom();
  const socket = await visit(server.url, room);
  const slots = Array.from({ length: 300 }, (_, index) => ann.slot(room, 'table', index + 1));
  for (const slot of slots) {
    socket.ask({ type: 'put', slot });
    socket.ask({ type: 'fetch', door: true, senders: [] });
  }
  const kept = [];
  for (const slot of slots) {
    const receipt = await socket.answer();
    expect(receipt).toMatchObject({ type: 'receipt', serial: slot.serial });
    if (receipt && 'refusal' in receipt) expect(receipt.refusal).toBe('unavailable');
    else kept.push(slot);
    expect(await socket.answer()).toMatchObject({ type: 'fetched' });
  }
  expect(kept.length).toBeLessThan(slots.length);
  expect(await socket.fetch([ann])).toEqual([kept.at(-1)]);
});

it('cuts off a client that fetches without end, on any socket, and no other client', async () => {
  const own = await startServer({ port: 0, trustProxy: true });
  onTestFinished(own.stop);
  const room = newRoom();
  const other = await visit(own.url, room, from('192.0.2.2'));
  await other.put(ann.slot(room, 'table', 1, MAIL_LIMITS.bodyBytes.table));
  // No allowance refills while the clock stands.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now());
  onTestFinished(() => clock.mockRestore());
  const greedy = await visit(own.url, room, from('192.0.2.1'));
  let answered = 0;
  while (answered < 1000 && (await greedy.fetch([ann])) !== 'failed') answered++;
  expect(answered).toBe(252);
  expect(await (await visit(own.url, room, from('192.0.2.1'))).fetch([ann])).toBe('failed');
  expect(await other.fetch([ann])).toHaveLength(1);
});

it("holds an address to its quota, but not this machine's own programs", async () => {
  const own = await startServer({ port: 0, trustProxy: true, mailQuotas: { slotsPerClient: 0 } });
  onTestFinished(own.stop);
  const room = newRoom();
  const put = async (options?: object) =>
    (await visit(own.url, room, options)).put(newSender().slot(room, 'table'));
  expect([await put(), await put(from('192.0.2.1')), await put(foreign)]).toEqual(['kept', 'quota', 'quota']);
});

it.each([
  ['no CBOR', Uint8Array.of(255)],
  ['an answer', encodeMail({ type: 'ready' })],
])('closes a socket whose mail frame holds %s', async (_, payload) => {
  const socket = await visit(server.url, newRoom());
  socket.send({ kind: 'mail', payload });
  expect(await socket.closed).toBe(RELAY_CLOSE.malformed);
});

it('lets a foreign page write only where a table is, or has left mail', async () => {
  const room = newRoom();
  const isOpen = async () => (await (await fetch(`${server.url}relay/${room}`)).json()).open;
  const stranger = await visit(server.url, room, foreign);
  expect(await stranger.put(bob.slot(room, 'door'))).toBe('foreign');
  expect(await isOpen()).toBe(false);
  const host = await visit(server.url, room);
  expect(await stranger.put(bob.slot(room, 'door'))).toBe('kept');
  await Promise.all([stranger, host].map(({ socket, closed }) => socket.close() ?? closed));

  const guest = await visit(server.url, room, foreign);
  expect(guest.others).toEqual([]);
  expect(await guest.put(bob.slot(room, 'table'))).toBe('kept');
  expect(await isOpen()).toBe(true);
  const headers = { ...foreign, 'x-table-token': room };
  expect((await fetch(`${server.url}config.json`, { headers })).status).toBe(200);
});

it('keeps what it has acknowledged through SIGKILL, with no room id or address in its files', async () => {
  const [room, first] = [newRoom(), await serve('killed')];
  const slot = ann.slot(room, 'table');
  expect(await (await visit(first.url, room, from('192.0.2.77'))).put(slot)).toBe('kept');
  await first.stop('SIGKILL');
  expect(await (await visit((await serve('killed')).url, room)).fetch([ann])).toEqual([slot]);

  const folder = join(root, 'killed');
  const stored = Buffer.concat(['mail', 'mail-lock'].map((name) => readFileSync(join(folder, name))));
  expect(stored.includes(Buffer.from(slot.body))).toBe(true);
  for (const secret of [room, Buffer.from(room, 'hex'), '192.0.2.77'])
    expect(stored.includes(secret)).toBe(false);
});

it('shares mail between relays that share a folder', async () => {
  const [room, relays] = [newRoom(), await Promise.all([serve('shared'), serve('shared')])];
  const sockets = await Promise.all(relays.map(({ url }) => visit(url, room)));
  for (let serial = 1; serial <= 20; serial++) {
    const rivals = sockets.map(() => ann.slot(room, 'table', serial));
    const outcomes = await Promise.all(sockets.map((socket, index) => socket.put(rivals[index])));
    expect([...outcomes].sort()).toEqual(['kept', 'stale']);
    for (const socket of sockets)
      expect(await socket.fetch([ann])).toEqual([rivals[outcomes.indexOf('kept')]]);
  }
});

it.each([
  [
    'of a later format',
    (file: string) => {
      const database = open({ path: file, noSubdir: true, keyEncoding: 'binary', encoding: 'binary' });
      database.putSync(Buffer.of(0), Buffer.from('2'));
      return database.close();
    },
  ],
  ['that is something else', (file: string) => writeFileSync(file, 'junk'.repeat(5000))],
])('refuses a mail file %s in one line, and leaves it alone', async (name, make) => {
  const data = join(root, name);
  mkdirSync(data);
  await make(join(data, 'mail'));
  const before = readFileSync(join(data, 'mail'));
  const { status, stderr } = await runCommand(['serve', '--relay-only', '--port', '0', '--data', data]);
  expect(stderr).toMatch(/^countersign: Mail can't be kept in .*--data\.\n$/);
  expect(status).toBe(1);
  expect(readFileSync(join(data, 'mail')).equals(before)).toBe(true);
});

it('lets processes that share a file open and close it at the same moments', async () => {
  const script = `
    const { openLmdbStore } = await import('${new URL('../../cli/mail/lmdb-store.ts', import.meta.url)}');
    const store = await openLmdbStore(${JSON.stringify(join(root, 'busy'))}, -Infinity);
    for (let read = 0; read < 30_000; read++) await store.counts(['00']);
    await store.close();`;
  const program = [process.execPath, '--import', 'tsx', '--input-type=module', '-e', script];
  const results = await Promise.all([runCommand([], { program }), runCommand([], { program })]);
  expect(results).toMatchObject([{ status: 0 }, { status: 0 }]);
});
