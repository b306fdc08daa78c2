import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode } from '../terminal/errors.ts';

// A lock is a listening local socket. Unlike a lock file, it is free the moment its holder is killed.

export type Release = () => void;

/** Takes the lock on a path, unless another process or caller holds it. */
export async function tryLock(path: string): Promise<Release | undefined> {
  const attempt = await attemptLock(socketAddress(path));
  if (typeof attempt === 'function') return attempt;
  attempt.destroy();
  return undefined;
}

/** Waits for the lock on a path, and holds it during `work`. */
export async function withLock<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  for (;;) {
    const attempt = await attemptLock(socketAddress(path));
    if (typeof attempt === 'function') return work().finally(attempt);
    await new Promise((resolve) => attempt.resume().once('close', resolve));
  }
}

function socketAddress(path: string): string {
  const name = `countersign-${createHash('sha256').update(path).digest('hex').slice(0, 20)}`;
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.lock`);
}

/** Returns the way to release the lock, or else a connection to its holder, which closes when it is free. */
async function attemptLock(address: string): Promise<Release | Socket> {
  for (;;) {
    try {
      return await listen(address);
    } catch (error) {
      if (errorCode(error) !== 'EADDRINUSE') throw error;
    }
    const holder = connect(address).on('error', () => {});
    try {
      await once(holder, 'connect');
      return holder;
    } catch (error) {
      if (errorCode(error) === 'ECONNREFUSED') rmSync(address, { force: true });
      else if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'ECONNRESET') throw error;
    }
  }
}

async function listen(address: string): Promise<Release> {
  const waiting: Socket[] = [];
  const server = createServer((socket) => waiting.push(socket.on('error', () => {})));
  await once(server.listen(address), 'listening');
  return () => {
    server.close();
    for (const socket of waiting) socket.destroy();
  };
}
