import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { makeCertificate } from './certificate.ts';
import { freePort } from './nginx.ts';

export const REDIS_PASSWORD = 'open-sesame';

/** A server of the test's own, with the settings that docs/hosting.md gives. */
export async function startRedis() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'countersign-redis-')), await freePort()];
  const settings = `--bind 127.0.0.1 --port ${port} --requirepass ${REDIS_PASSWORD} --appendonly yes --appendfsync always`;
  const ask = (...command: string[]) =>
    execFileSync('redis-cli', ['-p', `${port}`, ...command], {
      env: { ...process.env, REDISCLI_AUTH: REDIS_PASSWORD },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  async function launch() {
    const child = spawn('redis-server', settings.split(' '), { cwd: folder, stdio: 'ignore' });
    const exited = once(child, 'exit');
    await vi.waitFor(() => expect(ask('PING')).toBe('PONG'), 10_000);
    return { child, exited };
  }
  let running = await launch();
  async function kill() {
    running.child.kill('SIGKILL');
    await running.exited;
  }
  return {
    url: `redis://:${REDIS_PASSWORD}@127.0.0.1:${port}`,
    ask,
    /** Listens for TLS as well. */
    async secure() {
      const [{ certificate, key }, tlsPort] = [makeCertificate(folder), `${await freePort()}`];
      const files = ['tls-cert-file', certificate, 'tls-key-file', key];
      expect(ask('CONFIG', 'SET', ...files, 'tls-auth-clients', 'no', 'tls-port', tlsPort)).toBe('OK');
      return { url: `rediss://:${REDIS_PASSWORD}@127.0.0.1:${tlsPort}`, certificate };
    },
    signal: (signal: NodeJS.Signals) => running.child.kill(signal),
    kill,
    async restart() {
      running = await launch();
    },
    async stop() {
      await kill();
      rmSync(folder, { recursive: true });
    },
  };
}
