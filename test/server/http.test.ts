import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { createWalletClient, http, parseEther, publicActions } from 'viem';
import { generatePrivateKey, mnemonicToAccount, privateKeyToAccount } from 'viem/accounts';
import { foundry } from 'viem/chains';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Manifest } from '../../channel/model/manifest.ts';
import { precompress } from '../../cli/build/precompress.ts';
import { startServer as startBare } from '../../cli/server/start-server.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { enterRoom, newRoom } from './relay-client.ts';

const SCRIPT = 'console.log("played");\n'.repeat(100);
const ADDRESS = `0x${'12'.repeat(20)}`;
const folder = mkdtempSync(join(tmpdir(), 'countersign-http-'));
const site = { manifest: {} as Manifest, contracts: [], pagesFolder: join(folder, 'web') };
let server: TestServer;

beforeAll(async () => {
  mkdirSync(join(folder, 'web/assets'), { recursive: true });
  writeFileSync(join(folder, 'web/index.html'), '<p>lobby</p>');
  writeFileSync(join(folder, 'web/assets/page-1.js'), SCRIPT);
  await precompress(site.pagesFolder);
  writeFileSync(join(folder, 'secret.txt'), 'secret');
  writeFileSync(join(folder, 'web/.hidden'), 'secret');
  symlinkSync(join(folder, 'secret.txt'), join(folder, 'web/link.txt'));
  server = await startServer({ site, publicUrl: 'https://games.example.org', trustProxy: true });
});
afterAll(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

/** Sends a request as given: `fetch` would tidy its path and headers. */
async function ask(path: string, options: RequestOptions & { body?: string } = {}) {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const method = options.body === undefined ? 'GET' : 'POST';
    request({ host: '127.0.0.1', port: server.port, path, method, ...options }, resolve)
      .on('error', reject)
      .end(options.body);
  });
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, json: () => JSON.parse(`${body}`) };
}
const call = (method: string, ...params: unknown[]) => ({ jsonrpc: '2.0', id: 1, method, params });
const post = (path: string, value: unknown, headers = {}) =>
  ask(path, { body: JSON.stringify(value), headers });

/** No allowance refills from here to the end of the test, unless the test moves the clock. */
function stopTheClock() {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
}

describe('files', () => {
  it('come with a policy that allows no inline or foreign script', async () => {
    const { body, headers } = await ask('/?from=mail');
    expect(`${body}`).toBe('<p>lobby</p>');
    expect(headers).toMatchObject({ 'cache-control': 'no-cache', 'x-content-type-options': 'nosniff' });
    expect(`${headers['content-security-policy']}`.split('; ')).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "frame-ancestors 'none'",
      ]),
    );
  });

  it('are compressed as the browser allows, and cached', async () => {
    const get = (headers: Record<string, string>) => ask('/assets/page-1.js', { headers });
    expect(`${brotliDecompressSync((await get({ 'accept-encoding': 'gzip, br' })).body)}`).toBe(SCRIPT);
    expect(`${gunzipSync((await get({ 'accept-encoding': 'gzip, br;q=0' })).body)}`).toBe(SCRIPT);
    const { body, headers } = await get({});
    expect(`${body}`).toBe(SCRIPT);
    expect(headers['cache-control']).toContain('immutable');
    expect((await get({ 'if-none-match': `${headers.etag}` })).status).toBe(304);
  });

  it.each([
    '/../secret.txt',
    '/%2e%2e/secret.txt',
    '/assets/..%2f..%2fsecret.txt',
    '/..\\secret.txt',
    '/link.txt',
    '/.hidden',
    '/%00',
    '/%',
    '/assets',
    '//',
  ])('do not include %s', async (path) => expect((await ask(path)).status).toBe(404));
});

it('answers only under its own names', async () => {
  const status = async (host: string) => (await ask('/config.json', { headers: { host } })).status;
  for (const host of ['localhost:1', '192.168.1.5:8080', '[::1]:8080', 'games.example.org']) {
    expect(await status(host)).toBe(200);
  }
  for (const host of ['rebound.example', '127.0.0.1.rebound.example', 'notlocalhost']) {
    expect(await status(host)).toBe(421);
  }
});

describe('the proxy', () => {
  const CHEATS = [
    call('anvil_setBalance', ADDRESS, '0xff'),
    call('hardhat_setBalance', ADDRESS, '0xff'),
    call('evm_increaseTime', 1000),
    call('evm_mine'),
    call('debug_traceCall', {}),
    call('eth_sendTransaction', { to: ADDRESS }),
    call('eth_sendUnsignedTransaction', { to: ADDRESS }),
    call('eth_sign', ADDRESS, '0x'),
    call('eth_accounts'),
    call('constructor'),
  ];

  it('lets no cheat through, alone, in a batch or behind a repeated key', async () => {
    for (const cheat of CHEATS) expect((await post('/rpc', cheat)).json().error.code).toBe(-32601);
    const [first, ...rest] = (await post('/rpc', [call('eth_chainId'), ...CHEATS])).json();
    expect(first.result).toBe('0x7a69');
    expect(rest.map(({ error }) => error.code)).toEqual(CHEATS.map(() => -32601));
    await ask('/rpc', { body: `{"id":1,"method":"evm_mine","method":"eth_chainId","params":[]}` });
    await post('/rpc', [[CHEATS[0]]]);
    const after = await post('/rpc', [call('eth_getBalance', ADDRESS, 'latest'), call('eth_blockNumber')]);
    expect(after.json().map(({ result }) => result)).toEqual(['0x0', '0x0']);
  });

  it("gives anvil's well-known keys nothing to spend", async () => {
    const { address } = mnemonicToAccount(`${'test '.repeat(11)}junk`);
    expect((await post('/rpc', call('eth_getBalance', address, 'latest'))).json().result).toBe('0x0');
  });

  it('carries signed transactions, paid for by the faucet', async () => {
    const account = privateKeyToAccount(generatePrivateKey());
    expect((await post('/faucet', { address: account.address })).json()).toEqual({
      balance: `${parseEther('100')}`,
    });
    const client = createWalletClient({ account, chain: foundry, transport: http(server.rpc) }).extend(
      publicActions,
    );
    const hash = await client.sendTransaction({ to: ADDRESS, value: 5n });
    expect((await client.getTransactionReceipt({ hash })).status).toBe('success');
    expect(await client.getBalance({ address: ADDRESS })).toBe(5n);
  });

  it('refuses what is too large, too deep, too many or not JSON', async () => {
    const large = { body: '', headers: { 'content-length': 1e9 } };
    expect((await ask('/rpc', large)).status).toBe(413);
    expect(
      (await ask('/faucet', { body: ' '.repeat(2000), headers: { 'transfer-encoding': 'chunked' } })).status,
    ).toBe(413);
    expect((await ask('/rpc', { body: '['.repeat(100_000) })).json().error).toContain('nested too deeply');
    expect((await post('/rpc', Array(101).fill(call('eth_chainId')))).json().error).toContain(
      '1 to 100 calls',
    );
    expect((await ask('/rpc', { body: '{' })).json().error).toContain('not JSON');
    expect((await ask('/rpc')).status).toBe(405);
  });

  it('has room for funding 150 tables at once, then tells that client alone how long to wait', async () => {
    stopTheClock();
    // One seat's 100 points, in calls that are refused at no cost to the chain.
    const seat = Array(100).fill(call('eth_cheat'));
    const flooder = { 'x-forwarded-for': '192.0.2.1' };
    let served = 0;
    while ((await post('/rpc', seat, flooder)).status === 200) served++;
    expect(served).toBeGreaterThanOrEqual(300);
    expect((await post('/rpc', seat, { 'x-forwarded-for': '192.0.2.1, 192.0.2.2' })).status).toBe(200);
    vi.advanceTimersByTime(1000 * Number((await post('/rpc', seat, flooder)).headers['retry-after']));
    expect((await post('/rpc', seat, flooder)).status).toBe(200);
  });

  it("shares reads, but none past a grant, a move of the devnet's clock or its next second", async () => {
    const address = `0x${'34'.repeat(20)}`;
    const result = async (method: string, ...params: unknown[]) =>
      (await post('/rpc', call(method, ...params))).json().result;
    const balance = () => result('eth_getBalance', address, 'latest');
    const time = async () => Number((await result('eth_getBlockByNumber', 'pending', false)).timestamp);
    const [, before] = [await balance(), await time()];
    await server.advanceTime(1000);
    expect(await time()).toBeGreaterThanOrEqual(before + 1000);
    await balance();
    await server.fund(address, 1n);
    expect(await balance()).toBe('0x1');
    const now = await time();
    await vi.waitUntil(async () => (await time()) > now, 60_000);
  });
});

describe('the faucet', () => {
  it('asks for an address', async () => {
    for (const body of [null, {}, { address: '0x12' }, { address: [ADDRESS] }]) {
      expect((await post('/faucet', body)).status).toBe(400);
    }
  });

  it('serves 150 tables, then tells a client how long to wait, whatever address it claims to be forwarded for', async () => {
    const direct = await startServer({ site });
    onTestFinished(direct.stop);
    stopTheClock();
    const draw = (count: number) =>
      ask('/faucet', {
        port: direct.port,
        body: `{"address":"${ADDRESS}"}`,
        headers: { 'x-forwarded-for': `192.0.2.${count % 256}` },
      });
    for (let count = 0; count < 600; count++) expect((await draw(count)).status).toBe(200);
    const { status, headers } = await draw(600);
    expect(status).toBe(429);
    vi.advanceTimersByTime(1000 * Number(headers['retry-after']));
    expect((await draw(601)).status).toBe(200);
  });
});

describe('a wallet extension', () => {
  const WALLET_CALLS = [
    call('eth_chainId'),
    call('net_version'),
    call('net_listening'),
    call('web3_clientVersion'),
    call('eth_syncing'),
    call('eth_blockNumber'),
    call('eth_getBlockByNumber', 'finalized', false),
    call('eth_getBalance', ADDRESS, 'latest'),
    call('eth_getCode', ADDRESS, 'latest'),
    call('eth_getTransactionCount', ADDRESS, 'pending'),
    call('eth_gasPrice'),
    call('eth_maxPriorityFeePerGas'),
    call('eth_feeHistory', '0x5', 'latest', [10, 20, 30]),
    call('eth_estimateGas', { to: ADDRESS }),
    call('eth_call', { to: '0x420000000000000000000000000000000000000F', data: '0x49948e0e' }, 'latest'),
    call('eth_getTransactionByHash', `0x${'1'.repeat(64)}`),
    call('eth_getTransactionReceipt', `0x${'1'.repeat(64)}`),
  ];

  it.each([
    'chrome-extension://abcdefghijklmnopabcdefghijklmnop',
    'moz-extension://0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f',
    'safari-web-extension://0A1B2C3D-0000-4000-8000-0A1B2C3D4E5F',
  ])('at %s gets what it needs of the chain, and nothing else', async (origin) => {
    const answer = await post('/rpc', WALLET_CALLS, { origin });
    expect(answer.status).toBe(200);
    expect(answer.json().filter((each) => !('result' in each))).toEqual([]);
    expect((await post('/rpc', call('evm_mine'), { origin })).json().error.code).toBe(-32601);
    expect((await post('/faucet', { address: ADDRESS }, { origin })).status).toBe(403);
  });

  it.each(['https://chrome-extension', 'https://moz-extension.example', 'x-chrome-extension://abc'])(
    'is not %s',
    async (origin) => expect((await post('/rpc', call('eth_chainId'), { origin })).status).toBe(403),
  );
});

describe('a page from another origin', () => {
  const origin = 'http://elsewhere.example';
  const statuses = async (token: string, port = server.port) => {
    const headers = { origin, 'x-table-token': token };
    const answers = await Promise.all([
      ask('/config.json', { port, headers }),
      ask('/rpc', { port, headers, body: JSON.stringify(call('eth_chainId')) }),
      ask('/faucet', { port, headers, body: JSON.stringify({ address: ADDRESS }) }),
    ]);
    for (const answer of answers)
      expect(answer.headers).toMatchObject({
        'access-control-allow-origin': '*',
        'access-control-expose-headers': 'retry-after',
      });
    return answers.map(({ status }) => status);
  };

  it('gets nothing without a table, even by opening a room of its own', async () => {
    const room = newRoom();
    await enterRoom(server.url, room, { origin });
    for (const token of ['', newRoom(), room]) expect(await statuses(token)).toEqual([403, 403, 403]);
    expect((await post('/rpc', call('eth_chainId'), { origin: 'null' })).status).toBe(403);
  });

  it("is let in by a table's token, also after the host has left and the server restarted", async () => {
    const [room, data] = [newRoom(), join(folder, 'data')];
    const before = await startServer({ site, data });
    await enterRoom(before.url, room, { origin: before.url.slice(0, -1) });
    expect(await statuses(room, before.port)).toEqual([200, 200, 200]);
    await before.stop();
    const after = await startServer({ site, data });
    expect(await statuses(room, after.port)).toEqual([200, 200, 200]);
    await after.stop();
  });

  it('is let in after a restart, though it had only been in the room', async () => {
    const [room, data] = [newRoom(), join(folder, 'other-data')];
    const before = await startServer({ site, data });
    await enterRoom(before.url, room);
    await enterRoom(before.url, room, { origin });
    await before.stop();
    const after = await startServer({ site, data });
    expect(await statuses(room, after.port)).toEqual([200, 200, 200]);
    await after.stop();
  });

  it('is let in on a server that uses another chain, and so has no data folder yet', async () => {
    const room = newRoom();
    const other = await startServer({ site, rpc: server.rpc, data: join(folder, 'never/made') });
    await enterRoom(other.url, room);
    const headers = { origin, 'x-table-token': room };
    expect((await ask('/config.json', { port: other.port, headers })).status).toBe(200);
    await other.stop();
  });

  it('is let in by the token of a table on a separate relay', async () => {
    const [room, shard] = [newRoom(), await startBare({ port: 0 })];
    const main = await startServer({ site, relays: [shard.url] });
    expect(await statuses(room, main.port)).toEqual([403, 403, 403]);
    await enterRoom(shard.url, room);
    expect(await statuses(room, main.port)).toEqual([200, 200, 200]);
    await Promise.all([main.stop(), shard.stop()]);
  });
});
