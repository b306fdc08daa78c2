import { execFile } from 'node:child_process';
import { cpus } from 'node:os';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../cli/files/package-paths.ts';
import type { Measurement } from './benchmark.ts';

/** How long the average core has worked since the machine started. */
function busyMs(): number {
  const cores = cpus();
  return cores.reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0) / cores.length;
}

/** `npm test` in this checkout, which must pass. */
export async function measure(): Promise<Measurement> {
  const [start, busyBefore] = [performance.now(), busyMs()];
  await promisify(execFile)('npm', ['test'], { cwd: PACKAGE_ROOT, maxBuffer: 2 ** 26 });
  const [ms, workMs] = [performance.now() - start, busyMs() - busyBefore];
  return {
    fields: { ms, workMs, samples: 1 },
    figures: [
      { label: '`npm test`', samples: 1, value: ms / 1000, unit: 's', atMost: 240 },
      { label: 'The same, against its work with no core idle', value: ms / workMs, unit: '×' },
    ],
  };
}
