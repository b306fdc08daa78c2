import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { EVERYONE } from '../../channel/network/relay-protocol.ts';
import { openRedisStore } from '../../cli/mail/redis-store.ts';
import { startServer } from '../../cli/server/start-server.ts';
import { newSender, visit } from '../server/mail-client.ts';
import { holdsTheRules } from '../server/mail-rules.ts';
import { newRoom } from '../server/relay-client.ts';
import { runCommand, startCommand } from '../support/command.ts';
import { freePort } from './nginx.ts';
import { REDIS_PASSWORD, startRedis } from './redis.ts';

let redis: Awaited<ReturnType<typeof startRedis>>;
beforeAll(async () => {
  redis = await startRedis();
});
beforeEach(() => void redis.ask('FLUSHALL'));
afterAll(() => redis.stop());

const ann = newSender();

async function startRelay() {
  const logged: string[] = [];
  const relay = await startServer({ port: 0, mail: redis.url, log: (line) => logged.push(line) });
  onTestFinished(relay.stop);
  return { url: relay.url, logged };
}

holdsTheRules(() => openRedisStore(redis.url, () => {}));

it('lets one of two relays win each serial', async () => {
  const [room, relays] = [newRoom(), [await startRelay(), await startRelay()]];
  const sockets = await Promise.all(relays.map(({ url }) => visit(url, room)));
  for (let serial = 1; serial <= 20; serial++) {
    const rivals = sockets.map(() => ann.slot(room, 'table', serial));
    const outcomes = await Promise.all(sockets.map((socket, index) => socket.put(rivals[index])));
    expect([...outcomes].sort()).toEqual(['kept', 'stale']);
    expect(await sockets[0].fetch([ann])).toEqual([rivals[outcomes.indexOf('kept')]]);
    await sockets[0].fetch([]);
  }
});

it('says that mail is unavailable while Redis is dead, and has it all again afterwards', async () => {
  const [room, { url, logged }] = [newRoom(), await startRelay()];
  const [socket, slot] = [await visit(url, room), ann.slot(room, 'table')];
  expect(await socket.put(slot)).toBe('kept');
  await redis.kill();
  expect(await socket.put(ann.slot(room, 'table', 2))).toBe('unavailable');
  expect(await socket.fetch([ann])).toBe('failed');
  expect((await fetch(`${url}relay/${newRoom()}`)).status).toBe(503);

  await redis.restart();
  await vi.waitFor(() => expect(logged.join()).toContain('is back'), 10_000);
  expect(await socket.fetch([ann])).toEqual([slot]);
  expect(await socket.put(ann.slot(room, 'table', 2))).toBe('kept');
  for (const secret of [REDIS_PASSWORD, room]) expect(logged.join()).not.toContain(secret);
});

it('relays live frames while Redis hangs, and gives up on the write', async () => {
  const [room, { url }] = [newRoom(), await startRelay()];
  const [writer, other] = [await visit(url, room), await visit(url, room)];
  redis.signal('SIGSTOP');
  onTestFinished(() => void redis.signal('SIGCONT'));
  const outcome = writer.put(ann.slot(room, 'table'));
  writer.send({ kind: 'data', peer: EVERYONE, payload: Uint8Array.of(1) });
  expect(await Promise.race([other.next(), outcome])).toMatchObject({ kind: 'data' });
  expect(await outcome).toBe('unavailable');
});

it('says that it is full when Redis has no memory left, and still gives out mail', async () => {
  const room = newRoom();
  const [socket, slot] = [await visit((await startRelay()).url, room), ann.slot(room, 'table')];
  await socket.put(slot);
  redis.ask('CONFIG', 'SET', 'maxmemory', '1');
  onTestFinished(() => void redis.ask('CONFIG', 'SET', 'maxmemory', '0'));
  expect(await socket.put(newSender().slot(room, 'door'))).toBe('full');
  expect(await (await visit((await startRelay()).url, room)).fetch([ann], true)).toEqual([slot]);
});

it('warns of a setting under which Redis can lose mail', async () => {
  expect((await startRelay()).logged).toEqual([]);
  redis.ask('CONFIG', 'SET', 'appendfsync', 'no');
  onTestFinished(() => void redis.ask('CONFIG', 'SET', 'appendfsync', 'always'));
  expect((await startRelay()).logged).toEqual([expect.stringContaining('without: appendfsync always')]);
});

it('keeps mail over TLS, and only with a server whose certificate it trusts', async () => {
  const { url, certificate } = await redis.secure();
  const serve = ['serve', '--relay-only', '--port', '0', '--json', '--mail', url];
  expect(await runCommand(serve)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('certificate'),
  });

  const relay = startCommand(serve, { env: { NODE_EXTRA_CA_CERTS: certificate } });
  onTestFinished(async () => void (await relay.stop()));
  const room = newRoom();
  const slot = ann.slot(room, 'table');
  expect(await (await visit((await relay.nextRecord()).url, room)).put(slot)).toBe('kept');
  expect(await (await visit((await startRelay()).url, room)).fetch([ann])).toEqual([slot]);
});

it('names what is wrong with --mail in one line, and never its password', async () => {
  redis.ask('-n', '1', 'SET', 'countersign:mail:format', '2');
  const cases = [
    [redis.url.replace('redis:', 'http:'), 2, 'Give --mail as'],
    [`${redis.url}/first`, 2, 'Give --mail as'],
    [redis.url.replace(/\d+$/, `${await freePort()}`), 1, 'ECONNREFUSED'],
    [redis.url.replace('@', '-not@'), 1, 'WRONGPASS'],
    [`${redis.url}/1`, 1, 'another version'],
  ] as const;
  const check = async ([url, status, cause]: (typeof cases)[number]) => {
    const result = await runCommand(['serve', '--relay-only', '--port', '0', '--mail', url]);
    expect(result).toMatchObject({ status, stderr: expect.stringMatching(/^countersign: [^\n]+\n$/) });
    expect(result.stderr).toContain(cause);
    expect(result.stderr).not.toContain(REDIS_PASSWORD);
  };
  await Promise.all(cases.map(check));
});
