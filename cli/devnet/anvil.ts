import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { callRpc } from './call-rpc.ts';

export interface AnvilOptions {
  /** More command-line arguments for anvil. Without any, its ten well-known accounts hold ether. */
  args?: string[];
  /** A loopback address. */
  host?: string;
}

export interface Anvil {
  url: string;
  /** Calls any method, cheats included, and throws a refusal. */
  call<Result>(method: string, ...params: unknown[]): Promise<Result>;
  /** Moves the clock forward and mines a block at the new time. */
  advanceTime(seconds: number): Promise<void>;
  /** Settles when the process has ended, for whatever reason. */
  exited: Promise<void>;
  stop(): Promise<void>;
}

/** Blocks whose state stays readable. Without this bound anvil spills old states into the home folder. */
const STATES_KEPT = 256;

/** The shell turns into anvil, and leaves behind a watcher that ends it when our end of stdin closes. */
const DIE_WITH_PARENT = 'exec 3<&0; (read -r _ <&3; kill -9 $$) >/dev/null 2>&1 & exec "$@"';

/** Starts anvil on a free loopback port. It never outlives this process, even one ended by SIGKILL. */
export async function startAnvil({ args = [], host = '127.0.0.1' }: AnvilOptions = {}): Promise<Anvil> {
  const child = spawnTied(findBinary(), [
    ...['--host', host, '--port', '0', '--no-cors', '--color', 'never'],
    ...['--prune-history', String(STATES_KEPT), ...args],
  ]);
  const exited = new Promise<void>((resolve) => child.once('exit', () => resolve()));
  const url = await listeningUrl(child);
  return {
    url,
    exited,
    call: (method, ...params) => callRpc(url, method, ...params),
    async advanceTime(seconds: number): Promise<void> {
      await callRpc(url, 'evm_increaseTime', Math.ceil(seconds));
      await callRpc(url, 'evm_mine');
    },
    stop(): Promise<void> {
      child.kill('SIGKILL');
      return exited;
    },
  };
}

function findBinary(): string {
  const platform = `${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const name = process.platform === 'win32' ? 'anvil.exe' : 'anvil';
  try {
    const wrapper = createRequire(import.meta.url).resolve('@foundry-rs/anvil/package.json');
    return createRequire(wrapper).resolve(`@foundry-rs/anvil-${platform}/bin/${name}`);
  } catch (cause) {
    throw new Error(`anvil for ${platform} is not installed. Install again with optional dependencies.`, {
      cause,
    });
  }
}

function spawnTied(binary: string, args: string[]): ChildProcessWithoutNullStreams {
  // A fork's source is on loopback, which no proxy can reach.
  const env = { ...process.env, NO_PROXY: '*', no_proxy: '*' };
  // On Windows, Node keeps its children in a job object that ends with it.
  if (process.platform === 'win32') return spawn(binary, args, { env });
  // Detached, so that Ctrl-C reaches only the parent, which finishes its writes before it stops anvil.
  return spawn('/bin/sh', ['-c', DIE_WITH_PARENT, 'anvil', binary, ...args], { env, detached: true });
}

function listeningUrl(child: ChildProcessWithoutNullStreams): Promise<string> {
  return new Promise((resolve, reject) => {
    let printed = '';
    let complaint = '';
    const read = (chunk: Buffer): void => {
      printed += chunk;
      const address = /Listening on (\S+)\s/.exec(printed)?.[1];
      if (!address) return;
      // The pipe must keep draining: anvil prints a line for every call.
      child.stdout.off('data', read).resume();
      resolve(`http://${address}`);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', (chunk: Buffer) => {
      complaint = (complaint + chunk).slice(-2000);
    });
    child.once('error', reject);
    child.once('close', () => reject(new Error(`anvil did not start: ${complaint.trim().split('\n')[0]}`)));
  });
}
