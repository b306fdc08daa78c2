import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { PACKAGE_ROOT } from '../cli/files/package-paths.ts';
import type { Measurement } from './benchmark.ts';
import { untilReady } from './built-command.ts';
import { inScratchFolder } from './scratch-folder.ts';

/** `npm ci && npm start` in a fresh clone of the last commit, until the server is ready. npm's cache is as it is. */
export function measure(): Promise<Measurement> {
  return inScratchFolder(async (cwd) => {
    execFileSync('git', ['clone', '--quiet', PACKAGE_ROOT, cwd]);
    const start = performance.now();
    const install = spawn('npm', ['ci', '--foreground-scripts'], {
      cwd,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    let [printed, fetchMs] = ['', 0];
    install.stderr.on('data', (text) => {
      printed += text;
      if (!fetchMs && printed.includes('Building ')) fetchMs = performance.now() - start;
    });
    if ((await once(install, 'close'))[0] !== 0) throw new Error(`npm ci failed: ${printed}`);
    const installMs = performance.now() - start;
    // In a group of its own, so that one signal reaches npm and the server.
    const server = spawn('npm', ['start', '--silent', '--', '--port', '0', '--json'], {
      cwd,
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: true,
    });
    await untilReady(server);
    const readyMs = performance.now() - start;
    process.kill(-(server.pid as number));
    await once(server, 'close');
    return {
      fields: { readyMs, fetchMs, buildMs: installMs - fetchMs, startMs: readyMs - installMs, samples: 1 },
      figures: [
        {
          label: '`npm ci && npm start` in a fresh clone',
          samples: 1,
          value: readyMs / 1000,
          unit: 's',
          atMost: 35,
        },
        { label: "The same, against npm's part before the build", value: readyMs / fetchMs, unit: '×' },
      ],
    };
  });
}
