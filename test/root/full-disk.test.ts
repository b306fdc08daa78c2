import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { EVERYONE } from '../../channel/network/relay-protocol.ts';
import { newSender, visit } from '../server/mail-client.ts';
import { newRoom } from '../server/relay-client.ts';
import { startCommand } from '../support/command.ts';

let disk: string;
const started: ReturnType<typeof startCommand>[] = [];
beforeEach(() => {
  disk = mkdtempSync(join(tmpdir(), 'countersign-disk-'));
  execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=8m', 'tmpfs', disk]);
});
afterEach(async () => {
  await Promise.all(started.splice(0).map((relay) => relay.stop('SIGKILL')));
  execFileSync('umount', [disk]);
  rmdirSync(disk);
});

const ann = newSender();

function serve() {
  started.push(startCommand(['serve', '--relay-only', '--json', '--port', '0', '--data', disk]));
  return started[started.length - 1];
}

function fillDisk() {
  expect(() => writeFileSync(join(disk, 'filler'), Buffer.alloc(9 * 1024 * 1024))).toThrow('ENOSPC');
}

it('refuses new rooms first as mail fills the disk, and leaves some of it for the devnet', async () => {
  const { url } = await serve().nextRecord();
  const putInNewRoom = async (room = newRoom()) =>
    (await visit(url, room)).put(ann.slot(room, 'table', 1, 100_000));
  const room = newRoom();
  let outcome = await putInNewRoom(room);
  while (outcome === 'kept') outcome = await putInNewRoom();
  expect(outcome).toBe('full');

  const socket = await visit(url, room);
  let kept = 0;
  while ((await socket.put(newSender().slot(room, 'table', 1, 20_000))) === 'kept') kept++;
  expect(kept).toBeGreaterThan(0);
  expect(await socket.put(ann.slot(room, 'table', 2, 10_000))).toBe('kept');
  expect(statfsSync(disk).bavail).toBeGreaterThan(0);
});

it('says that it is full when the disk takes no write, goes on relaying, and recovers', async () => {
  const [relay, room] = [serve(), newRoom()];
  const { url } = await relay.nextRecord();
  const [socket, other] = [await visit(url, room), await visit(url, room)];
  const slot = ann.slot(room, 'table', 1, 200_000);
  expect(await socket.put(slot)).toBe('kept');
  fillDisk();
  expect(await socket.put(newSender().slot(room, 'table'))).toBe('full');
  // No quota stops a rewrite of the same size, so these reach the disk.
  for (let serial = 2; serial < 30; serial++) {
    const outcomes = [socket, other].map((writer) => writer.put(ann.slot(room, 'table', serial, 200_000)));
    expect(await Promise.all(outcomes)).toEqual(['full', 'full']);
  }
  expect(await socket.fetch([ann])).toEqual([slot]);
  socket.send({ kind: 'data', peer: EVERYONE, payload: Uint8Array.of(1) });
  expect(await other.next()).toMatchObject({ kind: 'data' });

  rmSync(join(disk, 'filler'));
  expect(await socket.put(ann.slot(room, 'table', 2, 200_000))).toBe('kept');
  expect((await relay.stop()).status).toBe(0);
});

it('starts again on a full disk, and gives out the mail that it has', async () => {
  const [first, room] = [serve(), newRoom()];
  const slot = ann.slot(room, 'table');
  await (await visit((await first.nextRecord()).url, room)).put(slot);
  await first.stop('SIGKILL');
  fillDisk();
  expect(await (await visit((await serve().nextRecord()).url, room)).fetch([ann])).toEqual([slot]);
});

it('says in one line that it has no space to make its store', async () => {
  fillDisk();
  const { status, stderr } = await serve().finished;
  expect(stderr).toMatch(/^countersign: Mail can't be kept in [^\n]+\n$/);
  expect(status).toBe(1);
});
