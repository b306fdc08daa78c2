import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { PACKAGE_ROOT } from '../../cli/files/package-paths.ts';
import { makeCertificate } from './certificate.ts';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs the shipped configuration with only its ports and certificate changed. */
export async function startNginx(port: number, sitePort: number, relayPorts: number[]) {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-nginx-'));
  makeCertificate(folder);

  const ports = { 8080: sitePort, 8081: relayPorts[0], 8082: relayPorts[1] };
  const shipped = readFileSync(join(PACKAGE_ROOT, 'deploy/nginx.conf'), 'utf8')
    .replace(/:(808[012])\b/g, (_, usual) => `:${ports[usual]}`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/countersign', folder);
  const config = join(folder, 'nginx.conf');
  writeFileSync(
    config,
    `daemon off; worker_processes 2; pid ${folder}/pid; events {} http { access_log off;\n${shipped}}`,
  );

  const nginx = spawn('nginx', ['-c', config, '-e', join(folder, 'error.log')], { stdio: 'inherit' });
  await once(nginx, 'spawn');
  await vi.waitFor(() => once(connect(port, '127.0.0.1').end(), 'connect'), 10_000);
  return {
    url: `https://127.0.0.1:${port}/`,
    async stop() {
      nginx.kill();
      await once(nginx, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
