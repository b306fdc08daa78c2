import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, it, vi } from 'vitest';
import { lockFolder } from '../../channel/lock.ts';

const root = fs.mkdtempSync(join(tmpdir(), 'countersign-lock-'));
const newFolder = () => fs.mkdtempSync(join(root, 'folder-'));
afterEach(() => vi.restoreAllMocks());
afterAll(() => fs.rmSync(root, { recursive: true }));

it('has one holder by whatever path, until it is released', () => {
  const folder = newFolder();
  fs.symlinkSync(folder, `${folder}-alias`);
  const first = lockFolder(folder);
  expect(lockFolder(`${folder}-alias`)).toBeUndefined();
  first.release();
  expect(lockFolder(`${folder}-alias`).token).toBe(2);
});

it('tells a holder that was forced out, whose release then frees nothing', () => {
  const folder = newFolder();
  const [first, second] = [lockFolder(folder), lockFolder(folder, { force: true })];
  expect([first.isLost(), second.isLost()]).toEqual([true, false]);
  first.release();
  expect(lockFolder(folder)).toBeUndefined();
});

it('respects a living holder that wrote only its process id', () => {
  const folder = newFolder();
  fs.writeFileSync(join(folder, 'lease.1'), `${process.pid}`);
  expect(lockFolder(folder)).toBeUndefined();
});

it.runIf(process.platform === 'linux')("is free when a later process has the holder's id", () => {
  const folder = newFolder();
  lockFolder(folder);
  const file = join(folder, 'lease.1');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^\d+/, `${process.ppid}`));
  expect(lockFolder(folder)?.token).toBe(2);
});

it('leaves a copy of a held folder free', () => {
  const folder = newFolder();
  lockFolder(folder);
  fs.cpSync(folder, `${folder}-copy`, { recursive: true });
  expect(lockFolder(`${folder}-copy`)?.token).toBe(2);
});

it.each([1, 2])('refuses a contender that %i others overtook after it looked', (others) => {
  const folder = newFolder();
  vi.spyOn(fs, 'readdirSync').mockImplementationOnce(() => {
    if (others === 2) lockFolder(folder).release();
    lockFolder(folder).sweep();
    return [];
  });
  expect(lockFolder(folder)).toBeUndefined();
});

it('works without hard links, and sweeps down to one file', () => {
  vi.spyOn(fs, 'linkSync').mockImplementation(() => {
    throw Object.assign(new Error('no links'), { code: 'EPERM' });
  });
  const folder = newFolder();
  lockFolder(folder).release();
  lockFolder(folder).sweep();
  expect(lockFolder(folder)).toBeUndefined();
  expect(fs.readdirSync(folder)).toEqual(['lease.2']);
});
