import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { memoryStore } from '../../channel/index.ts';
import { fileStore } from '../../channel/node.ts';
import { takeFileLease } from '../../channel/store/file-lease.ts';
import { codeOf, exercise, idOf, PROMISED, recordOf, summaryOf, writeOf } from './exercise.ts';

let root: string;
beforeEach(() => {
  root = fs.mkdtempSync(join(tmpdir(), 'countersign-store-'));
});
afterEach(() => {
  vi.restoreAllMocks();
  fs.rmSync(root, { recursive: true });
});

async function gameOf(turns: number, game = 1) {
  const lease = await fileStore(root).create(recordOf(game), summaryOf(game));
  const seat = await lease.seat({ seat: 0 });
  for (let turn = 1; turn <= turns; turn++) await seat.commit(writeOf(turn));
  return { lease, seat, file: join(root, idOf(game), 'seat-0.1') };
}

const reopen = async (game = 1) => (await fileStore(root).lease(idOf(game), 'force')).seat({ seat: 0 });

test('the memory store keeps what a store promises', async () => {
  const store = memoryStore();
  expect(await exercise(store, store)).toEqual(PROMISED);
});

test('the file store keeps it too, in files that only their owner can read', async () => {
  expect(await exercise(fileStore(root), fileStore(root))).toEqual(PROMISED);
  const modes = fs
    .readdirSync(root, { recursive: true })
    .map((file) => fs.statSync(join(root, file)).mode & 0o077);
  expect(new Set(modes)).toEqual(new Set([0]));
  await expect(fileStore(root).record('../..')).rejects.toMatchObject({ code: 'missing' });
});

test('a write torn at any byte is as if it never began', async () => {
  const { seat, file } = await gameOf(1);
  const before = fs.statSync(file).size;
  await seat.commit(writeOf(2));
  const whole = fs.readFileSync(file);
  for (let end = before; end < whole.length; end++) {
    for (const torn of [whole.subarray(0, end), Buffer.concat([whole.subarray(0, end)], whole.length)]) {
      fs.writeFileSync(file, torn);
      expect(await fileStore(root).log(idOf(1), 0)).toEqual(writeOf(1).entries);
    }
  }
  await (await reopen()).commit(writeOf(4));
  expect((await reopen()).saved.turn).toBe(4);
});

test('a whole write that has gone bad stops the seat, and never takes it back a turn', async () => {
  const { file } = await gameOf(2);
  const bytes = fs.readFileSync(file);
  bytes[bytes.length - 20] ^= 1;
  fs.writeFileSync(file, bytes);
  await expect(reopen()).rejects.toThrow('is damaged');
});

test('a write that races a takeover is refused, and never read', async () => {
  const { seat } = await gameOf(1);
  const { writeSync } = fs;
  let taken: Promise<unknown>;
  vi.spyOn(fs, 'writeSync').mockImplementationOnce((...args) => {
    taken = takeFileLease(join(root, idOf(1)), 'force').seat({ seat: 0 });
    return writeSync(...args);
  });
  expect(await codeOf(() => seat.commit(writeOf(2)))).toBe('elsewhere');
  await taken;
  expect((await reopen()).saved.turn).toBe(1);
});

test('a full disk is named, stores nothing, and is no bar once there is room', async () => {
  const { seat } = await gameOf(1);
  vi.spyOn(fs, 'fdatasyncSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  });
  await expect(seat.commit(writeOf(2))).rejects.toThrow('Storage is full');
  expect(await fileStore(root).log(idOf(1), 0)).toHaveLength(2);
  await seat.commit(writeOf(4));
  expect((await reopen()).saved.turn).toBe(4);
});

test('reopening reads as little of a long game as of a short one', async () => {
  const reads = [];
  for (const turns of [7, 202]) {
    await gameOf(turns, turns);
    const readSync = vi.spyOn(fs, 'readSync');
    const seat = await reopen(turns);
    await Promise.all([seat.log(3), seat.secret(2n ** 255n + BigInt(turns - 1))]);
    reads.push(readSync.mock.calls.length);
    readSync.mockRestore();
  }
  expect(reads[1]).toBe(reads[0]);
});
