import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { DIST_FOLDER, PACKAGE_ROOT } from '../../cli/files/package-paths.ts';

/** The built command, which is what users run. It starts in a fraction of the time that its sources take. */
const COUNTERSIGN = [process.execPath, join(DIST_FOLDER, 'cli/main.js')];

export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** Text for standard input. */
  input?: string;
  /** What to run instead of `COUNTERSIGN`, such as the same behind `ip netns exec`. */
  program?: string[];
  timeoutMs?: number;
}

/** Starts a command that keeps running, such as `serve` or `join`. */
export function startCommand(args: string[], options: CommandOptions = {}) {
  const [program, ...leading] = options.program ?? COUNTERSIGN;
  const child = spawn(program, [...leading, ...args], {
    cwd: options.cwd ?? PACKAGE_ROOT,
    env: { ...process.env, ...options.env },
    timeout: options.timeoutMs ?? 240_000,
    killSignal: 'SIGKILL',
  });
  child.stdin.on('error', () => {}).end(options.input);
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
    });
  }
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const finished = new Promise<number | null>((resolve, reject) => {
    child.once('close', resolve).once('error', reject);
  }).then((status) => ({
    status,
    ...printed,
    /** Standard output, parsed a line at a time. */
    records: () =>
      printed.stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  }));
  return {
    child,
    printed,
    finished,
    /** The next line of standard output, parsed. Fails with the command's complaint if it ends first. */
    async nextRecord() {
      const line = await lines.next();
      if (line.done) throw new Error(`The command ended: ${(await finished).stderr}`);
      return JSON.parse(line.value);
    },
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return finished;
    },
  };
}

/** Runs `countersign` to its end. */
export function runCommand(args: string[], options?: CommandOptions) {
  return startCommand(args, options).finished;
}
