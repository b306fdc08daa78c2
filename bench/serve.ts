import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { loadSite } from '../cli/build/site.ts';
import { startDevnet } from '../cli/devnet/devnet.ts';
import { DIST_FOLDER, PACKAGE_ROOT } from '../cli/files/package-paths.ts';
import { builtInGames } from '../cli/games/load-game.ts';
import { type Measurement, median } from './benchmark.ts';
import { builtCommand, untilReady } from './built-command.ts';
import { inScratchFolder } from './scratch-folder.ts';

const ROUNDS = 7;
/** About what 150 staked games leave on the devnet. */
const HISTORY_TRANSACTIONS = 1000;

const compiled = (file: string): URL => pathToFileURL(join(DIST_FOLDER, file));
/** What any server of a page and a devnet must do: start anvil with the contracts, read the page, and listen. */
const FLOOR = `
  import { readFileSync } from 'node:fs';
  import { createServer } from 'node:http';
  import { startAnvil } from '${compiled('cli/devnet/anvil.js')}';
  import { readStaticFiles } from '${compiled('cli/server/static-files.js')}';
  const starting = startAnvil({ args: ['--accounts', '0'] });
  const files = readStaticFiles('build/web');
  const contracts = JSON.parse(readFileSync('build/deployments.json', 'utf8'));
  const anvil = await starting;
  await Promise.all(contracts.map((each) => anvil.call('anvil_setCode', each.address, each.deployedBytecode)));
  createServer((request, response) => response.end(files.get(request.url)?.body))
    .listen(0, '127.0.0.1', () => console.log(anvil.url));`;

/** A second `countersign serve`, to ready, in turns with a bare server. */
export const measure = (): Promise<Measurement> => inScratchFolder(measureIn);

async function measureIn(folder: string): Promise<Measurement> {
  const [command] = await Promise.all([builtCommand(), loadSite(builtInGames())]);
  const serve = (data: string): string[] => [
    command,
    'serve',
    '--port',
    '0',
    '--json',
    '--data',
    join(folder, data),
  ];
  const runs = [['--input-type=module', '--eval', FLOOR], serve('new'), serve('used')];
  const firstMs = await timeToReady(serve('new'));
  await timeToReady(serve('used'));
  await addHistory(join(folder, 'used'));
  const samples = runs.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, args] of runs.entries()) samples[index].push(await timeToReady(args));
  }
  const [floorMs, readyMs, usedReadyMs] = samples.map(median);
  const rebuild = timeRebuild();
  return {
    fields: { firstMs, readyMs, usedReadyMs, floorMs, rebuild, samples: ROUNDS },
    figures: [
      { label: 'First start, with deployment', value: firstMs, unit: 'ms', samples: 1 },
      { label: 'Second start', value: readyMs, unit: 'ms', samples: ROUNDS },
      { label: 'The same, against a bare server with anvil', value: readyMs / floorMs, unit: '×', atMost: 2 },
      { label: 'The same after 1,000 transactions', value: usedReadyMs / floorMs, unit: '×', atMost: 2 },
      { label: 'The build check of a second `npm start`', value: rebuild.ms, unit: 'ms', samples: 1 },
      { label: 'What it compiles again', value: rebuild.stages, unit: 'parts', atMost: 0 },
    ],
  };
}

/** What `npm start` runs before it serves, when all is built. */
function timeRebuild(): { ms: number; stages: number } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync('npm run --silent prestart', {
    cwd: PACKAGE_ROOT,
    shell: true,
  });
  if (status !== 0) throw new Error(`The build failed: ${stderr}`);
  return { ms: performance.now() - start, stages: `${stdout}${stderr}`.split('Building ').length - 1 };
}

async function timeToReady(args: string[]): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd: PACKAGE_ROOT, stdio: ['ignore', 'pipe', 'ignore'] });
  await untilReady(child);
  const elapsed = performance.now() - start;
  child.kill();
  await once(child, 'exit');
  return elapsed;
}

async function addHistory(data: string): Promise<void> {
  const devnet = await startDevnet(data);
  const account = privateKeyToAccount(generatePrivateKey());
  await devnet.fund(account.address, 10n ** 20n);
  for (let nonce = 0; nonce < HISTORY_TRANSACTIONS; nonce++) {
    const to = `0x${(0x10000 + nonce).toString(16).padStart(40, '0')}` as const;
    const transfer = {
      chainId: devnet.chainId,
      nonce,
      to,
      value: 1n,
      gas: 21_000n,
      maxFeePerGas: 10n ** 10n,
    };
    const outcome = await devnet.ask('eth_sendRawTransaction', [await account.signTransaction(transfer)]);
    if ('error' in outcome) throw new Error(outcome.error.message);
  }
  await devnet.stop();
}
