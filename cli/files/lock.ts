import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { lockFolder } from '../../channel/lock.ts';

export type Release = () => void;

const POLL_MS = 50;

/** Takes the lock of a folder, which it makes if need be, unless another process or caller holds it. */
export async function tryLock(folder: string): Promise<Release | undefined> {
  await mkdir(folder, { recursive: true });
  const lock = lockFolder(folder);
  lock?.sweep();
  return lock?.release;
}

/** Waits for the lock of a folder, and holds it during `work`. */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const release = await tryLock(folder);
    if (release) return work().finally(release);
    await sleep(POLL_MS);
  }
}
