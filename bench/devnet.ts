import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getContractAddress, type Hex, numberToHex } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { DEVNET_ID } from '../channel/relay.ts';
import { loadSite } from '../cli/build/site.ts';
import { RECORDS_PER_CHECKPOINT } from '../cli/devnet/miner.ts';
import { builtInGames } from '../cli/games/load-game.ts';
import { FLAT, type Measurement, median, medians } from './benchmark.ts';
import { builtCommand, untilReady } from './built-command.ts';

/** Whole batches, so that the crash comes just before a checkpoint, where there is most to replay. */
const BATCHES = Math.ceil(Number(process.env.BENCH_TRANSACTIONS ?? 2000) / RECORDS_PER_CHECKPOINT);
/** Creates a contract that, like a game's settlement, fills a slot, logs, and pays the address in its input. */
const PAYER = '0x705f35808055805f5fa15f5f5f5f34855af15f526011600ff3';
const FEES = { chainId: DEVNET_ID, gas: 200_000n, maxFeePerGas: 10n ** 10n };

interface Server {
  child: ChildProcess;
  url: string;
  readyMs: number;
}

const account = privateKeyToAccount(generatePrivateKey());

/** `countersign serve` on a long chain: its memory on the way, its start after a crash, and its cost against a new one. */
export async function measure(): Promise<Measurement> {
  const [command] = await Promise.all([builtCommand(), loadSite(builtInGames())]);
  const folder = mkdtempSync(join(tmpdir(), 'countersign-bench-'));
  const [crashed, long, short] = ['crashed', 'long', 'short'].map((name) => join(folder, name));
  try {
    await serving(command, crashed, 'SIGTERM', deployPayer);
    cpSync(crashed, short, { recursive: true });
    const memory = await serving(command, crashed, 'SIGKILL', grow);
    const [earlyMb, lateMb] = [2, 5].map((fifth) =>
      median(memory.slice(((fifth - 1) * BATCHES) / 5, (fifth * BATCHES) / 5)),
    );
    cpSync(crashed, long, { recursive: true });
    const {
      crashMs,
      cleanMs,
      samples: starts,
    } = await medians({ rounds: 5, seconds: 7 }, async () => ({
      crashMs: await serving(command, crashed, 'SIGKILL', async ({ readyMs }) => readyMs),
      cleanMs: await serving(command, long, 'SIGTERM', async ({ readyMs }) => readyMs),
    }));
    let round = 0;
    const {
      longMs,
      shortMs,
      samples: batches,
    } = await serving(command, long, 'SIGKILL', (onLong) =>
      serving(command, short, 'SIGKILL', (onShort) =>
        medians({ rounds: 7, seconds: 7 }, async () => ({
          longMs: await timeBatch(onLong, BATCHES + round),
          shortMs: await timeBatch(onShort, round++),
        })),
      ),
    );
    const transactions = BATCHES * RECORDS_PER_CHECKPOINT;
    return {
      fields: { transactions, crashMs, cleanMs, longMs, shortMs, earlyMb, lateMb },
      figures: [
        { label: 'Transactions on the chain', value: transactions, unit: '' },
        { label: 'A start after a crash', value: crashMs, unit: 'ms', samples: starts },
        { label: 'The same, against a clean start', value: crashMs / cleanMs, unit: '×', atMost: 3 },
        { label: 'One more transaction', value: longMs, unit: 'ms', samples: batches },
        { label: 'The same, against a new chain', value: longMs / shortMs, unit: '×', atMost: FLAT },
        { label: 'Memory of server and anvil, in the last fifth', value: lateMb, unit: 'MB' },
        { label: 'The same, against the second fifth', value: lateMb / earlyMb, unit: '×', atMost: FLAT },
      ],
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function serving<Result>(
  command: string,
  data: string,
  signal: NodeJS.Signals,
  work: (server: Server) => Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  const args = [command, 'serve', '--port', '0', '--json', '--trust-proxy', '--data', data];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  try {
    const { url } = JSON.parse(await untilReady(child));
    return await work({ child, url, readyMs: performance.now() - start });
  } finally {
    child.kill(signal);
    await exited;
  }
}

async function deployPayer({ url }: Server): Promise<void> {
  await fetch(`${url}faucet`, { method: 'POST', body: JSON.stringify({ address: account.address }) });
  await send(url, [await account.signTransaction({ ...FEES, nonce: 0, data: PAYER })], 0);
}

/** Gives the memory after each batch. */
async function grow(server: Server): Promise<number[]> {
  const memory = [];
  for (let batch = 0; batch < BATCHES; batch++) {
    await timeBatch(server, batch);
    memory.push(megabytes(server.child));
  }
  return memory;
}

/** Gives the time for each transaction, its share of a checkpoint included. */
async function timeBatch({ url }: Server, batch: number): Promise<number> {
  const to = getContractAddress({ from: account.address, nonce: 0n });
  const signed = await Promise.all(
    Array.from({ length: RECORDS_PER_CHECKPOINT }, (_, index) => {
      const nonce = 1 + batch * RECORDS_PER_CHECKPOINT + index;
      const data = numberToHex(0x10000 + nonce, { size: 32 });
      return account.signTransaction({ ...FEES, nonce, to, value: 1n, data });
    }),
  );
  const start = performance.now();
  await send(url, signed, batch);
  return (performance.now() - start) / signed.length;
}

/** Each batch comes from a client of its own, so that no limit sets the pace. */
async function send(url: string, signed: Hex[], client: number): Promise<void> {
  const calls = signed.map((raw, id) => ({ id, method: 'eth_sendRawTransaction', params: [raw] }));
  const headers = { 'x-forwarded-for': `192.0.2.${client % 256}` };
  const response = await fetch(`${url}rpc`, { method: 'POST', headers, body: JSON.stringify(calls) });
  const text = await response.text();
  if (text.includes('"error"')) throw new Error(`The devnet refused a transaction: ${text.slice(0, 200)}`);
}

/** Of a process and its children. */
function megabytes({ pid }: ChildProcess): number {
  return execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number))
    .reduce((sum, [id, parent, kilobytes]) => sum + (id === pid || parent === pid ? kilobytes / 1024 : 0), 0);
}
