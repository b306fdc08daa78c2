import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createWalletClient, type Hex, http, keccak256, publicActions } from 'viem';
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts';
import { foundry } from 'viem/chains';
import { afterAll, beforeAll, expect, it } from 'vitest';
import type { Site } from '../../cli/build/built.ts';
import { loadSite } from '../../cli/build/site.ts';
import { startAnvil } from '../../cli/devnet/anvil.ts';
import { builtInGames } from '../../cli/games/load-game.ts';
import { type CommandOptions, runCommand, startCommand } from '../support/command.ts';

const root = mkdtempSync(join(tmpdir(), 'countersign-serve-'));
const started: ReturnType<typeof startCommand>[] = [];
let site: Site;
beforeAll(async () => {
  site = await loadSite(builtInGames());
});
afterAll(async () => {
  await Promise.all(started.map((command) => command.stop()));
  rmSync(root, { recursive: true });
});

async function serve(data: string, args: string[] = [], options?: CommandOptions) {
  const command = startCommand(
    ['serve', '--json', '--port', '0', '--data', join(root, data), ...args],
    options,
  );
  started.push(command);
  const { url, rpc } = await command.nextRecord();
  const account = privateKeyToAccount(generatePrivateKey());
  const client = createWalletClient({ account, chain: foundry, transport: http(rpc, { retryCount: 0 }) });
  const config = await (await fetch(`${url}config.json`)).json();
  return { ...command, url, config, client: client.extend(publicActions) };
}

async function complaint(args: string[], status: number) {
  const result = await runCommand(args);
  expect(result).toMatchObject({ status, stdout: '' });
  expect(result.stderr).toMatch(/^countersign: [^\n]+\n$/);
  return result.stderr;
}

/** Running processes as [id, parent's id, command]. */
function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=,comm='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return lines.map((line) => line.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith('Z'));
}

it('keeps every answered transaction through SIGKILL, and leaves no anvil behind', async () => {
  const first = await serve('killed');
  const { account } = first.client;
  await fetch(`${first.url}faucet`, { method: 'POST', body: JSON.stringify({ address: account.address }) });
  const [anvil] =
    processes().find(([, parent, , name]) => +parent === first.child.pid && /anvil/.test(name)) ?? [];
  expect(anvil).toBeDefined();

  const answered: Hex[] = [];
  const send = (nonce: number) =>
    first.client.sendTransaction({
      nonce,
      to: account.address,
      gas: 21_000n,
      maxFeePerGas: 10n ** 10n,
      maxPriorityFeePerGas: 1n,
    });
  answered.push(await send(0));
  const block = await first.client.getBlock();
  setTimeout(() => first.child.kill('SIGKILL'), 150);
  try {
    for (;;) answered.push(await send(answered.length));
  } catch {
    await first.finished;
  }
  await expect.poll(() => processes().map(([id]) => id)).not.toContain(anvil);

  const second = await serve('killed');
  expect(second.config).toEqual(first.config);
  expect(second.printed.stderr).not.toContain('deployed');
  expect(await second.client.getBlock({ blockNumber: block.number })).toEqual(block);
  for (const hash of answered)
    expect((await second.client.getTransactionReceipt({ hash })).status).toBe('success');
  expect((await second.stop('SIGINT')).status).toBe(0);
});

it('serves the page, the contracts of its manifest and its settings, and names what is in the way of another', async () => {
  const server = await serve('busy', [
    '--stun',
    '127.0.0.1:3478',
    '--turn',
    'turn:ann:p@ss@127.0.0.1?transport=tcp',
  ]);
  expect(await (await fetch(server.url)).text()).toContain('http-equiv="content-security-policy"');
  for (const { address, codeHash } of [site.manifest.adjudicator, site.manifest.games.reversi.referee]) {
    expect(keccak256((await server.client.getCode({ address })) as Hex)).toBe(codeHash);
  }
  expect(server.config).toEqual({
    version: 1,
    chain: { id: 31337, rpc: 'rpc', faucet: 'faucet', devnetId: expect.stringMatching(/^[0-9a-f]{32}$/) },
    iceServers: [
      { urls: 'stun:127.0.0.1:3478' },
      { urls: 'turn:127.0.0.1?transport=tcp', username: 'ann', credential: 'p@ss' },
    ],
    loopbackOnly: true,
  });

  const { port } = new URL(server.url);
  writeFileSync(join(root, 'file'), '');
  const [portInUse, folderInUse, notAFolder] = await Promise.all([
    complaint(['serve', '--port', port, '--relay-only'], 1),
    complaint(['serve', '--port', '0', '--data', join(root, 'busy')], 1),
    complaint(['serve', '--port', '0', '--data', join(root, 'file')], 1),
  ]);
  expect(portInUse).toContain(`Port ${port} is in use`);
  expect(folderInUse).toContain('Another server is using');
  expect(notAFolder).toContain('Name another folder with --data');
});

it('uses the chain that --rpc names, deploying there only with a key from the environment', async () => {
  const anvil = await startAnvil({ args: ['--chain-id', '4242'] });
  const rpc = ['--rpc', `${anvil.url}/?key=hidden`];
  const withoutKey = await complaint(['serve', '--port', '0', ...rpc], 1);
  expect(withoutKey).toContain('COUNTERSIGN_DEPLOYER_KEY');
  expect(withoutKey).not.toContain('hidden');

  const key = generatePrivateKey();
  await anvil.call('anvil_setBalance', privateKeyToAccount(key).address, `0x${'f'.repeat(20)}`);
  const server = await serve('unused', rpc, { env: { COUNTERSIGN_DEPLOYER_KEY: key } });
  expect(server.config.chain).toEqual({ id: 4242, rpc: 'rpc', faucet: null, devnetId: null });
  const { address, codeHash } = site.manifest.adjudicator;
  expect(keccak256((await server.client.getCode({ address })) as Hex)).toBe(codeHash);

  await anvil.stop();
  const body = JSON.stringify({ id: 1, method: 'eth_chainId' });
  expect((await fetch(`${server.url}rpc`, { method: 'POST', body })).status).toBe(502);
});

it.concurrent.each([
  [['sreve'], "unknown command 'sreve'"],
  [['serve', '--port', '99999'], 'from 0 to 65535'],
  [['serve', '--turn', 'turn:127.0.0.1'], 'USER:PASSWORD'],
  [['serve', '--game', 'chess'], '"chess" is not a game'],
])('answers the bad usage %j with one line and status 2', async (args, cause) => {
  expect(await complaint(args, 2)).toContain(cause);
});
